//! Writing the small programs that seccomp runs on each system call.

use libc::*;

pub type Code = Vec<sock_filter>;

pub fn allow() -> Code {
    vec![statement(BPF_RET, SECCOMP_RET_ALLOW)]
}

pub fn ask() -> Code {
    vec![statement(BPF_RET, SECCOMP_RET_USER_NOTIF)]
}

pub fn refuse(errno: c_int) -> Code {
    vec![statement(BPF_RET, SECCOMP_RET_ERRNO | errno as u32)]
}

/// Reports success and does nothing.
pub fn pretend() -> Code {
    refuse(0)
}

pub fn equals(index: u32, value: u32, then: Code, otherwise: Code) -> Code {
    [
        vec![argument(index)],
        branch(BPF_JEQ, value, then, otherwise),
    ]
    .concat()
}

pub fn has(index: u32, any_of_bits: c_int, then: Code, otherwise: Code) -> Code {
    [
        vec![argument(index)],
        branch(BPF_JSET, any_of_bits as u32, then, otherwise),
    ]
    .concat()
}

/// `then` must end by returning.
pub fn branch(test: u32, k: u32, then: Code, otherwise: Code) -> Code {
    let jf = u8::try_from(then.len()).expect("rules are short");
    [
        vec![sock_filter {
            code: (BPF_JMP | test) as u16,
            jt: 0,
            jf,
            k,
        }],
        then,
        otherwise,
    ]
    .concat()
}

/// Loads the low half of an argument, which is all that the kernel reads of those tested here.
pub fn argument(index: u32) -> sock_filter {
    load(16 + 8 * index)
}

pub fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

pub fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}
