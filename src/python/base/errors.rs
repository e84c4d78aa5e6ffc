//! Which Python exception each error of the core becomes.

use std::io;

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError};
use pyo3::prelude::*;

use crate::base::job::JobError;
use crate::base::names::NameError;
use crate::base::stored::StoredError;

// Defined in Python, because a class built for the stable ABI cannot extend `ValueError`.
pyo3::import_exception!(rollwise._errors, InvalidValueError);
pyo3::import_exception!(rollwise._errors, IllegalMoveError);
pyo3::import_exception!(rollwise._errors, LimitError);
pyo3::import_exception!(rollwise._errors, SaveFileError);
pyo3::import_exception!(rollwise._errors, UnknownNameError);

/// Raises every error of a type as one exception class, with the error's own message.
macro_rules! raise_as {
    ($exception:ident: $($error:ty),+) => {$(
        impl From<$error> for pyo3::PyErr {
            fn from(error: $error) -> Self {
                $crate::python::base::errors::$exception::new_err(error.to_string())
            }
        }
    )+};
}
pub(in crate::python) use raise_as;

impl From<NameError> for PyErr {
    fn from(error: NameError) -> Self {
        match error {
            NameError::Misspelt { .. } | NameError::Unknown { .. } => {
                UnknownNameError::new_err(error.to_string())
            }
            _ => InvalidValueError::new_err(error.to_string()),
        }
    }
}

impl From<JobError> for PyErr {
    fn from(error: JobError) -> Self {
        let message = error.to_string();
        match error {
            JobError::Threads(_) | JobError::Level { .. } => InvalidValueError::new_err(message),
            JobError::OverMemoryLimit { .. } | JobError::NotExact(_) => {
                LimitError::new_err(message)
            }
            JobError::OutOfMemory(_) => PyMemoryError::new_err(message),
            JobError::Spawn(_) => PyOSError::new_err(message),
            JobError::Stopped => PyKeyboardInterrupt::new_err(message),
        }
    }
}

impl From<StoredError> for PyErr {
    fn from(error: StoredError) -> Self {
        match &error {
            // Python picks the subclass from the number, which Windows counts differently.
            StoredError::Io { source, path } if cfg!(unix) && source.raw_os_error().is_some() => {
                let cause = source.to_string();
                let cause = cause.split(" (os error").next().unwrap_or_default().to_owned();
                PyOSError::new_err((source.raw_os_error(), cause, path.clone().into_os_string()))
            }
            StoredError::Io { source, .. } => {
                io::Error::new(source.kind(), error.to_string()).into()
            }
            _ => SaveFileError::new_err(error.to_string()),
        }
    }
}
