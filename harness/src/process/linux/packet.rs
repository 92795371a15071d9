//! Messages, with descriptors attached, between a warden and a launcher.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

/// The longest request: a program's arguments and environment.
pub const LONGEST: usize = 128 << 10;
const SPACE: usize = rustix::cmsg_space!(ScmRights(4));

pub fn send(socket: impl AsFd, text: &str, descriptors: &[BorrowedFd<'_>]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        attached.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    sendmsg(
        socket,
        &[IoSlice::new(text.as_bytes())],
        &mut attached,
        SendFlags::NOSIGNAL,
    )?;
    Ok(())
}

/// The text is empty when the other side has gone.
pub fn receive(socket: impl AsFd, buffer: &mut [u8]) -> io::Result<(&str, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let length = recvmsg(
        socket,
        &mut [IoSliceMut::new(buffer)],
        &mut attached,
        RecvFlags::CMSG_CLOEXEC,
    )?
    .bytes;
    let descriptors = match attached.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
        _ => Vec::new(),
    };
    Ok((
        str::from_utf8(&buffer[..length]).map_err(io::Error::other)?,
        descriptors,
    ))
}
