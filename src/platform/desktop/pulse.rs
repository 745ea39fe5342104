//! Sound on Linux, through PulseAudio or PipeWire. Their protocol needs no library of the system's.

use std::{
    fs,
    io::{BufReader, Read},
    net::Shutdown,
    os::unix::net::UnixStream,
    thread::{self, JoinHandle},
    time::Duration,
};

use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError, stream};

use crate::platform::Speaker;

const RATE: u32 = 44_100;
const CHANNELS: u8 = 2;
const FRAME_BYTES: u32 = CHANNELS as u32 * size_of::<f32>() as u32;
/// A sixteenth of a second. Less would crackle on a busy machine, and more would trail the picture.
const BUFFER_BYTES: u32 = RATE / 16 * FRAME_BYTES;
/// A wireless speaker can take seconds to wake.
const PATIENCE: Duration = Duration::from_secs(5);

/// A connection to the sound server, with a stream on it.
struct Link {
    socket: BufReader<UnixStream>,
    version: u16,
    stream: protocol::CreatePlaybackStreamReply,
}

impl Link {
    fn open(socket: UnixStream, cookie: Vec<u8>) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut link = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
            stream: Default::default(),
        };
        let auth = protocol::AuthParams {
            version: link.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        };
        let server: protocol::AuthReply = link.ask(&Command::Auth(auth))?;
        link.version = link.version.min(server.version);

        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Fluxhex");
        props.set(protocol::Prop::MediaName, c"Battle");
        props.set(protocol::Prop::MediaRole, c"game");
        link.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props.clone()))?;

        link.stream = link.ask(&Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format: protocol::SampleFormat::Float32Le,
                channels: CHANNELS,
                sample_rate: RATE,
            },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: stream::BufferAttr { target_length: BUFFER_BYTES, ..Default::default() },
            flags: stream::StreamFlags { adjust_latency: true, ..Default::default() },
            props,
            ..Default::default()
        }))?;
        link.socket.get_ref().set_read_timeout(None)?;
        Ok(link)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Gives the server what it asks for, until it ends the stream or the connection fails.
    fn feed(mut self, mut renderer: Renderer) -> Result<(), ProtocolError> {
        let mut wanted = Some(self.stream.requested_bytes);
        while let Some(bytes) = wanted {
            let frames = (bytes / FRAME_BYTES).min(RATE) as usize;
            let mut samples = vec![0.0; frames * usize::from(CHANNELS)];
            renderer.on_start_processing();
            renderer.process(&mut samples, CHANNELS.into());
            let block: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
            if !block.is_empty() {
                protocol::write_memblock(self.socket.get_mut(), self.stream.channel, &block, 0)?;
            }
            wanted = self.next_request()?;
        }
        Ok(())
    }

    /// The bytes that the server wants next, or `None` if it has ended the stream.
    fn next_request(&mut self) -> Result<Option<u32>, ProtocolError> {
        loop {
            // A message is read whole, so one that isn't understood doesn't garble the next.
            let length = protocol::read_descriptor(&mut self.socket)?.length;
            let mut message = Vec::new();
            self.socket.by_ref().take(length.into()).read_to_end(&mut message)?;
            match Command::read_tag_prefixed(&mut message.as_slice(), self.version) {
                Ok((_, Command::Request(request))) => return Ok(Some(request.length)),
                Ok((_, Command::PlaybackStreamKilled(_))) => return Ok(None),
                _ => {}
            }
        }
    }
}

pub struct Pulse {
    /// `None` once the feeder has it.
    link: Option<Link>,
    /// The link's socket, to close it under the feeder.
    socket: UnixStream,
    feeder: Option<JoinHandle<Result<(), ProtocolError>>>,
}

impl Backend for Pulse {
    /// A connection to use in place of the one that the environment names.
    type Settings = Option<UnixStream>;
    type Error = ProtocolError;

    fn setup(given: Option<UnixStream>, _: usize) -> Result<(Self, u32), ProtocolError> {
        let (socket, cookie) = match given {
            Some(socket) => (socket, None),
            None => {
                let absent = || std::io::Error::from(std::io::ErrorKind::NotFound);
                let path = pulseaudio::socket_path_from_env().ok_or_else(absent)?;
                let cookie = pulseaudio::cookie_path_from_env().and_then(|it| fs::read(it).ok());
                (UnixStream::connect(path)?, cookie)
            }
        };
        // The server refuses a cookie of another length even where it needs none.
        let link = Link::open(socket.try_clone()?, cookie.unwrap_or_else(|| vec![0; 256]))?;
        Ok((Self { link: Some(link), socket, feeder: None }, RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ProtocolError> {
        self.feeder = self.link.take().map(|link| thread::spawn(|| link.feed(renderer)));
        Ok(())
    }
}

impl Speaker for Pulse {
    fn is_lost(&self) -> bool {
        self.feeder.as_ref().is_some_and(JoinHandle::is_finished)
    }
}

impl Drop for Pulse {
    fn drop(&mut self) {
        _ = self.socket.shutdown(Shutdown::Both);
    }
}

#[cfg(test)]
mod tests {
    use kira::{AudioManager, AudioManagerSettings};

    use super::*;

    const VERSION: u16 = protocol::MAX_VERSION;

    fn open(socket: UnixStream) -> Result<AudioManager<Pulse>, ProtocolError> {
        let backend_settings = Some(socket);
        AudioManager::new(AudioManagerSettings { backend_settings, ..Default::default() })
    }

    fn answer(server: &mut BufReader<UnixStream>, reply: &impl CommandReply) {
        let (number, _) = protocol::read_command_message(server, VERSION).unwrap();
        protocol::write_reply_message(server.get_mut(), number, reply, VERSION).unwrap();
    }

    fn block_length(server: &mut BufReader<UnixStream>) -> u32 {
        let length = protocol::read_descriptor(server).unwrap().length;
        server.read_exact(&mut vec![0; length as usize]).unwrap();
        length
    }

    #[test]
    fn a_server_gets_what_it_asks_for_and_is_missed_when_it_goes() {
        let (ours, theirs) = UnixStream::pair().unwrap();
        let server = thread::spawn(|| {
            let mut server = BufReader::new(theirs);
            answer(&mut server, &protocol::AuthReply { version: VERSION, ..Default::default() });
            answer(&mut server, &protocol::SetClientNameReply { client_id: 1 });
            let stream =
                protocol::CreatePlaybackStreamReply { requested_bytes: 800, ..Default::default() };
            answer(&mut server, &stream);
            server
        });
        let mut manager = open(ours).unwrap();
        let mut server = server.join().unwrap();
        assert_eq!(block_length(&mut server), 800);

        let request = Command::Request(protocol::Request { channel: 0, length: 160 });
        for command in [Command::Started(0), request] {
            protocol::write_command_message(server.get_mut(), 0, &command, VERSION).unwrap();
        }
        assert_eq!(block_length(&mut server), 160);
        assert!(!manager.backend_mut().is_lost());

        drop(server);
        while !manager.backend_mut().is_lost() {
            thread::yield_now();
        }
    }

    #[test]
    fn a_server_that_hangs_up_at_once_gives_no_speaker() {
        let (ours, _) = UnixStream::pair().unwrap();
        assert!(open(ours).is_err());
    }
}
