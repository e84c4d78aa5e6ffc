//! Lets Python exit while a daemon thread is inside the extension.
//!
//! Before 3.14, Python ends such a thread with `pthread_exit` when it next wants the GIL: after a
//! long call, or anywhere in Python code that we called, be it a policy, a generator or NumPy.
//! With glibc that unwinds the stack, which Rust frames do not survive, and the unwinder that zig
//! links in cannot even read the system's state. So the thread sleeps for good at the first Rust
//! frame, as all such threads do from 3.14 on, and its stack stays valid for any workers.

#![expect(unsafe_code, reason = "it stands in for a function of the unwinder")]

use std::ffi::c_void;
use std::thread;

unsafe extern "C" {
    fn __real__Unwind_GetLanguageSpecificData(context: *mut c_void) -> *mut c_void;
}

/// The first call that Rust makes to unwind a frame; `build.rs` has the linker send it here.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap__Unwind_GetLanguageSpecificData(context: *mut c_void) -> *mut c_void {
    while !thread::panicking() {
        thread::park();
    }
    // SAFETY: the unwinder's own argument is passed on as it came.
    unsafe { __real__Unwind_GetLanguageSpecificData(context) }
}
