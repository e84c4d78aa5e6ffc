//! Adds a class to a module, with the behaviour that many classes share: one line for each.

use std::marker::PhantomData;

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyMapping, PySequence, PyTuple, PyType};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::args::Object;
use super::display;
use super::errors::InvalidValueError;

pub type Module<'py> = Bound<'py, PyModule>;

/// A call that rebuilds an object: the function and its arguments.
type Recipe<'py> = PyResult<(Object<'py>, Bound<'py, PyTuple>)>;

pub struct Class<'py, T>(Bound<'py, PyType>, PhantomData<T>);

impl<T: PyClass> Class<'_, T> {
    pub fn add<'py>(module: &Module<'py>) -> PyResult<Class<'py, T>> {
        module.add_class::<T>()?;
        Ok(Class(module.py().get_type::<T>(), PhantomData))
    }

    /// Draws itself in a notebook.
    pub fn drawn(self) -> PyResult<Self> {
        self.borrow(&display::drawn(self.0.py())?, &["_repr_html_"])?;
        Ok(self)
    }

    /// A whole `collections.abc.Sequence`, given `__len__` and `__getitem__`.
    pub fn sequence(self) -> PyResult<Self> {
        let methods = ["index", "count", "__contains__", "__reversed__"];
        self.borrow(&self.0.py().get_type::<PySequence>(), &methods)?;
        PySequence::register::<T>(self.0.py()).map(|()| self)
    }

    /// Counts as a `collections.abc.Mapping`.
    pub fn mapping(self) -> PyResult<Self> {
        PyMapping::register::<T>(self.0.py()).map(|()| self)
    }

    /// Pickled and copied by calling the constructor on these attributes.
    pub fn pickled(self, parts: &'static [&str]) -> PyResult<()> {
        self.rebuilt(|object| Ok((object.get_type().into_any(), read(object, parts)?)))
    }

    /// The same with a static method. A part such as `"to_json()"` is a method's result.
    pub fn pickled_by(self, method: &'static str, parts: &'static [&str]) -> PyResult<()> {
        self.rebuilt(move |object| Ok((object.get_type().getattr(method)?, read(object, parts)?)))
    }

    /// Pickled and copied as its serde form.
    pub fn pickled_as_json(self) -> PyResult<()>
    where
        T: Serialize + DeserializeOwned + Into<PyClassInitializer<T>>,
    {
        let damaged = |error| InvalidValueError::new_err(format!("a damaged pickle: {error}"));
        let restore = PyCFunction::new_closure(self.0.py(), None, None, move |text, _| {
            let (text,): (String,) = text.extract()?;
            Python::attach(|py| Py::new(py, serde_json::from_str::<T>(&text).map_err(damaged)?))
        })?;
        self.0.setattr("_restore", restore)?;
        self.rebuilt(move |object| {
            let text = serde_json::to_string(&*object.cast::<T>()?.try_borrow()?);
            // A closure has no name that a pickle could hold, but a call of a method has.
            let call = object.py().import("operator")?.getattr("methodcaller")?;
            let call = call.call1(("_restore", text.map_err(damaged)?))?;
            Ok((call, PyTuple::new(object.py(), [object.get_type()])?))
        })
    }

    fn rebuilt(
        self,
        recipe: impl for<'py> Fn(&Object<'py>) -> Recipe<'py> + Send + Sync + 'static,
    ) -> PyResult<()> {
        let py = self.0.py();
        let reduce = PyCFunction::new_closure(py, None, None, move |object, _| {
            recipe(&object.get_item(0)?).map(|(call, parts)| (call.unbind(), parts.unbind()))
        })?;
        py.import("copyreg")?.call_method1("pickle", (self.0, reduce)).map(drop)
    }

    fn borrow(&self, from: &Object<'_>, methods: &[&str]) -> PyResult<()> {
        methods.iter().try_for_each(|&name| self.0.setattr(name, from.getattr(name)?))
    }
}

fn read<'py>(object: &Object<'py>, parts: &[&str]) -> PyResult<Bound<'py, PyTuple>> {
    let values = parts.iter().map(|&part| match part.strip_suffix("()") {
        Some(method) => object.call_method0(method),
        None => object.getattr(part),
    });
    PyTuple::new(object.py(), values.collect::<PyResult<Vec<_>>>()?)
}
