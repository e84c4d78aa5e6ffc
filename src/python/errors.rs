//! Which Python exception each error of the core becomes.

use std::io;

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError};
use pyo3::prelude::*;

use crate::job::JobError;
use crate::names::NameError;
use crate::stored::StoredError;

// Defined in Python, because a class built for the stable ABI cannot extend `ValueError`.
pyo3::import_exception!(rollwise._errors, InvalidValueError);
pyo3::import_exception!(rollwise._errors, IllegalMoveError);
pyo3::import_exception!(rollwise._errors, LimitError);
pyo3::import_exception!(rollwise._errors, SaveFileError);

/// Raises every error of a type as one exception class, with the error's own message.
macro_rules! raise_as {
    ($exception:ident: $($error:ty),+) => {$(
        impl From<$error> for pyo3::PyErr {
            fn from(error: $error) -> Self {
                $crate::python::errors::$exception::new_err(error.to_string())
            }
        }
    )+};
}
pub(super) use raise_as;

raise_as!(InvalidValueError: NameError);

impl From<JobError> for PyErr {
    fn from(error: JobError) -> Self {
        let message = error.to_string();
        match error {
            JobError::Threads(_) => InvalidValueError::new_err(message),
            JobError::OverMemoryLimit { .. } => LimitError::new_err(message),
            JobError::OutOfMemory(_) => PyMemoryError::new_err(message),
            JobError::Spawn(_) => PyOSError::new_err(message),
            JobError::Stopped => PyKeyboardInterrupt::new_err(message),
        }
    }
}

impl From<StoredError> for PyErr {
    fn from(error: StoredError) -> Self {
        match &error {
            StoredError::Io { source, .. } => {
                io::Error::new(source.kind(), error.to_string()).into()
            }
            _ => SaveFileError::new_err(error.to_string()),
        }
    }
}
