mod examples;
mod junit;
mod programs;
#[cfg(target_os = "linux")]
mod warm;
