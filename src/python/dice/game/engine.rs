//! `Game`.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyMappingProxy, PyString, PyTuple, PyType};

use crate::base::stored;
use crate::dice::game::{
    Card, Game, GameError, Kept, LoadError, MAX_TAGS, Position, SetupError, Step,
};
use crate::dice::roll::{MAX_DICE, Places};
use crate::dice::rules::{Points, Rules};
use crate::python::base::args::{self, Object};
use crate::python::base::errors::{InvalidValueError, SaveFileError, raise_as};
use crate::python::dice::game::card::PyCard;
use crate::python::dice::game::position::PyPosition;
use crate::python::dice::game::step::PyStep;
use crate::python::dice::game::{from_json, moves, typed};
use crate::python::dice::roll;
use crate::python::dice::rules::{PyRules, find_box};

raise_as!(InvalidValueError: SetupError);

impl From<GameError> for PyErr {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Move(error) => error.into(),
            _ => InvalidValueError::new_err(error.to_string()),
        }
    }
}

impl From<LoadError> for PyErr {
    fn from(error: LoadError) -> Self {
        SaveFileError::new_err(error.to_string())
    }
}

/// A game for one or more players, with seeded dice or real ones.
///
/// `players` is a list of names or a number. A seed gives the same dice on every platform and in
/// every release; `number` picks one of that seed's games, as `simulate` numbers them.
/// `cards`, one for each player, goes on from paper cards. A refused move raises an error and changes nothing.
///
/// >>> game = rw.Game(rw.YAHTZEE, ["Ann", "Bo"])
/// >>> game.roll(dice=[6, 6, 1, 2, 3])
/// (6, 6, 1, 2, 3)
/// >>> game.roll(keep=[6, 6], dice=[6, 6, 6, 2, 1])
/// (6, 6, 6, 2, 1)
/// >>> game.score("sixes"), game.players[game.player]
/// (18, 'Bo')
#[pyclass(name = "Game", module = "rollwise")]
pub struct PyGame {
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    pub core: Game,
}

impl PyGame {
    pub fn wrap(py: Python<'_>, core: Game) -> PyResult<Self> {
        Ok(Self { rules: PyRules::object(py, core.rules().clone())?, core })
    }

    fn rules_and_seat(slf: &Bound<'_, Self>, player: &Object<'_>) -> PyResult<(Arc<Rules>, usize)> {
        // Reading a number can run Python, which must not find the game borrowed.
        let seat = match player.cast::<PyString>() {
            Ok(_) => typed::seat(slf.try_borrow()?.core.players(), args::text("player", player)?)?,
            Err(_) => args::whole("player", player)?,
        };
        Ok((slf.try_borrow()?.core.rules().clone(), seat))
    }

    fn step(&self, py: Python<'_>, core: Step) -> PyStep {
        PyStep { rules: self.rules.clone_ref(py), core }
    }

    fn card(&self, py: Python<'_>, core: Card) -> PyCard {
        PyCard { rules: self.rules.clone_ref(py), core }
    }

    fn seen(&self, py: Python<'_>, core: Position) -> PyPosition {
        PyPosition { rules: self.rules.clone_ref(py), core }
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (rules, players = None, *, cards = None, seed = None, number = None),
        text_signature = "(rules, players=1, *, cards=None, seed=None, number=0)"
    )]
    fn new(
        rules: &Object<'_>,
        players: Option<&Object<'_>>,
        cards: Option<&Object<'_>>,
        seed: Option<&Object<'_>>,
        number: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let rules = PyRules::extract(rules)?;
        let number = number.map_or(Ok(0), |number| args::whole("number", number))?;
        let cards = cards.map(|cards| typed::cards(rules.get(), cards)).transpose()?;
        let players = match players {
            Some(players) => typed::player_names(players)?,
            None => Game::numbered_players(cards.as_ref().map_or(1, Vec::len))?,
        };
        let cards = cards.unwrap_or_else(|| vec![Card::default(); players.len()]);
        let core =
            Game::from_cards(rules.get().core.clone(), &players, cards, args::seed(seed)?, number)?;
        Ok(Self { rules, core })
    }

    /// Rolls all dice but those kept, by face or by position (from 0), and returns all the dice.
    ///
    /// At a real table, pass `dice`: all that now show, the kept ones included. With `final`, they
    /// are the dice as the turn ended; `saved_rolls` then says how many rolls it left, if that changed.
    #[pyo3(signature = (keep = None, *, keep_positions = None, dice = None, r#final = false, saved_rolls = None))]
    fn roll<'py>(
        slf: &Bound<'py, Self>,
        keep: Option<&Object<'py>>,
        keep_positions: Option<&Object<'py>>,
        dice: Option<&Object<'py>>,
        r#final: bool,
        saved_rolls: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        // The game is borrowed only after the arguments are read: a generator may look at it.
        let real = dice.map(|dice| roll::extract("dice", dice)).transpose()?;
        if r#final || saved_rolls.is_some() {
            let (true, Some(dice), None) = (r#final, real, keep.or(keep_positions)) else {
                let message = "for the dice as a turn ended, give dice and final=True, and no keep";
                return Err(InvalidValueError::new_err(message));
            };
            let stop = typed::stop(false, saved_rolls)?;
            slf.try_borrow_mut()?.core.roll_final(dice, stop)?;
            return roll::drawable(slf.py(), &dice);
        }
        let kept = match (keep, keep_positions) {
            (None, None) => Kept::Places(Places::NONE),
            (Some(faces), None) => Kept::Faces(roll::extract("keep", faces)?.combo()),
            (None, Some(places)) => {
                let places = args::items("keep_positions", places, MAX_DICE)?;
                let places = places.iter().map(|place| args::whole("a position", place));
                let places = places.collect::<PyResult<Vec<_>>>()?;
                Kept::Places(Places::new(places, slf.try_borrow()?.core.rules().dice())?)
            }
            _ => return Err(InvalidValueError::new_err("give keep or keep_positions, not both")),
        };
        let dice = slf.try_borrow_mut()?.core.roll(kept, real)?;
        roll::drawable(slf.py(), &dice)
    }

    /// Fills a box, passes the turn on, and returns the points written in that box.
    fn score(&mut self, category: &Object<'_>) -> PyResult<Points> {
        Ok(self.core.score(find_box(self.core.rules(), category)?)?.points)
    }

    /// Ends a turn whose dice were not typed in, and returns the points written.
    ///
    /// `points` may be left out where the price is fixed. An extra bonus is given if the points
    /// prove it or `extra_bonus` says so. `first_roll` says that the turn had only one roll.
    ///
    /// >>> game = rw.Game(rw.YAHTZEE)
    /// >>> game.write("yahtzee"), game.write("fours", 20), game.cards[0].extra_bonus
    /// (50, 20, 100)
    #[pyo3(signature = (category, points = None, *, extra_bonus = None, first_roll = false, saved_rolls = None))]
    fn write(
        slf: &Bound<'_, Self>,
        category: &Object<'_>,
        points: Option<&Object<'_>>,
        extra_bonus: Option<&Object<'_>>,
        first_roll: bool,
        saved_rolls: Option<&Object<'_>>,
    ) -> PyResult<Points> {
        let rules = slf.try_borrow()?.core.rules().clone();
        let claim = typed::claim(&rules, find_box(&rules, category)?, points, extra_bonus)?;
        let stop = typed::stop(first_roll, saved_rolls)?;
        Ok(slf.try_borrow_mut()?.core.write(claim, stop)?.points)
    }

    /// Gives a filled box of a player, by name or index, other points, or moves it `to` an open one.
    ///
    /// Later turns stay, and bonuses, totals and winners follow. It is refused if a later joker or
    /// bonus would become impossible. The result is its step in the history.
    ///
    /// >>> game = rw.Game(rw.YAHTZEE, ["Ann", "Bo"], cards=[{"ones": 3}, {}])
    /// >>> game.correct("Ann", "ones", 4, to="twos")
    /// <Step: player 0 corrects 3 in 'ones' to 4 in 'twos'>
    #[pyo3(signature = (player, category, points = None, *, to = None, extra_bonus = None))]
    fn correct(
        slf: &Bound<'_, Self>,
        player: &Object<'_>,
        category: &Object<'_>,
        points: Option<&Object<'_>>,
        to: Option<&Object<'_>>,
        extra_bonus: Option<&Object<'_>>,
    ) -> PyResult<PyStep> {
        let (rules, seat) = Self::rules_and_seat(slf, player)?;
        let from = find_box(&rules, category)?;
        let to = to.map_or(Ok(from), |to| find_box(&rules, to))?;
        let claim = typed::claim(&rules, to, points, extra_bonus)?;
        let mut game = slf.try_borrow_mut()?;
        let step = game.core.correct(seat, from, claim)?;
        Ok(game.step(slf.py(), step))
    }

    /// Swaps two filled boxes of a player. Each turn moves as it would with `correct`.
    ///
    /// >>> game = rw.Game(rw.YAHTZEE, cards=[{"fours": 12, "sixes": 0}])
    /// >>> game.swap(0, "fours", "sixes")
    /// <Step: player 0 swaps 'fours' and 'sixes'>
    fn swap(
        slf: &Bound<'_, Self>,
        player: &Object<'_>,
        category: &Object<'_>,
        other: &Object<'_>,
    ) -> PyResult<PyStep> {
        let (rules, seat) = Self::rules_and_seat(slf, player)?;
        let (one, other) = (find_box(&rules, category)?, find_box(&rules, other)?);
        let mut game = slf.try_borrow_mut()?;
        let step = game.core.swap(seat, one, other)?;
        Ok(game.step(slf.py(), step))
    }

    /// Takes paper cards, as the constructor does, until the first step.
    fn _start_from(slf: &Bound<'_, Self>, cards: &Object<'_>) -> PyResult<()> {
        let rules = slf.try_borrow()?.rules.clone_ref(slf.py());
        let cards = typed::cards(rules.get(), cards)?;
        Ok(slf.try_borrow_mut()?.core.start_from(cards)?)
    }

    /// All that the players may see, as a dict for `json.dumps`. Nothing in it foretells a roll.
    fn view<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let text = serde_json::to_string(&slf.try_borrow()?.core.view());
        from_json(slf.py(), text)
    }

    /// Plays a `Keep` or a `Score`.
    #[pyo3(signature = (r#move))]
    fn play(&mut self, r#move: &Object<'_>) -> PyResult<()> {
        Ok(self.core.play(moves::extract(self.core.rules(), r#move)?)?)
    }

    /// Takes back the last step, and returns it. The same roll gives the same dice again.
    fn undo(&mut self, py: Python<'_>) -> PyResult<PyStep> {
        let step = self.core.undo()?;
        Ok(self.step(py, step))
    }

    /// Each box that the dice may go in, then each different keep. Before a turn: `[Keep([])]`.
    fn legal_moves<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let (py, game) = (slf.py(), slf.try_borrow()?);
        let position = game.core.to_move().ok().map(|&position| game.seen(py, position));
        drop(game);
        position.map_or(Ok(PyList::empty(py)), |position| position.legal_moves(py))
    }

    /// The view of the player whose turn it is.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyPosition {
        self.seen(py, *self.core.position())
    }

    /// The position of the player whose turn it is, then the others' in order of play.
    #[getter]
    fn table(&self, py: Python<'_>) -> Vec<PyPosition> {
        self.core.table().map(|&position| self.seen(py, position)).collect()
    }

    /// The dice as they lie, or None before a turn's first roll.
    #[getter]
    fn dice<'py>(slf: &Bound<'py, Self>) -> PyResult<Option<Object<'py>>> {
        let position = slf.try_borrow()?.position(slf.py());
        position.dice(slf.py())
    }

    /// The positions of the dice that were kept for the last roll.
    #[getter]
    fn kept<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.core.kept().iter().collect::<Vec<_>>())
    }

    /// Saved rolls included.
    #[getter]
    fn rolls_left(&self) -> u8 {
        self.core.to_move().map_or(0, Position::rolls_left)
    }

    /// The players' names, in the order of play.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.core.players())
    }

    /// Whose turn it is, as an index into `players` and `cards`; at the end, who played last.
    #[getter]
    fn player(&self) -> usize {
        self.core.player()
    }

    /// Counted from 1.
    #[getter]
    fn round(&self) -> usize {
        self.core.round()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.core.is_over()
    }

    /// Whether one roll won the game, as a served generala does.
    #[getter]
    fn won_outright(&self) -> bool {
        self.core.won_outright()
    }

    /// The index of the outright winner, or of all who share the highest total; empty until the game is over.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.core.winners()
    }

    /// Each player's card as it is now.
    #[getter]
    fn cards(&self, py: Python<'_>) -> Vec<PyCard> {
        self.core.cards().map(|&card| self.card(py, card)).collect()
    }

    /// The cards that `history` starts from.
    #[getter]
    fn starting_cards(&self, py: Python<'_>) -> Vec<PyCard> {
        self.core.starting_cards().iter().map(|&card| self.card(py, card)).collect()
    }

    /// Every step so far, oldest first.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.core.history().iter().map(|&step| self.step(py, step)))
    }

    /// The length of `history`.
    #[getter]
    fn _steps(&self) -> usize {
        self.core.history().len()
    }

    /// One step of `history`, for those who need only a few of a long one.
    fn _step(&self, py: Python<'_>, index: usize) -> Option<PyStep> {
        self.core.history().get(index).map(|&step| self.step(py, step))
    }

    /// The last of `history`, or None.
    #[getter]
    fn last_step(&self, py: Python<'_>) -> Option<PyStep> {
        self.core.history().last().map(|&step| self.step(py, step))
    }

    /// The seed given, or the one that was picked.
    #[getter]
    fn seed(&self) -> u64 {
        self.core.seed().0
    }

    /// Which of the seed's games this is.
    #[getter]
    fn number(&self) -> u64 {
        self.core.number()
    }

    /// An application's own notes, from text to text, saved with the game. Assign a dict to change them.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let tags: Bound<'py, PyDict> = self.core.tags().into_pyobject(py)?;
        Ok(PyMappingProxy::new(py, tags.as_mapping()))
    }

    #[setter]
    fn set_tags(slf: &Bound<'_, Self>, tags: &Object<'_>) -> PyResult<()> {
        let mapping =
            tags.cast::<PyMapping>().map_err(|_| args::wrong_type("tags", "a dict", tags))?;
        let tag = |key: &Object<'_>| {
            let name = args::text("the name of a tag", key)?.into();
            Ok((name, args::text("the value of a tag", &mapping.get_item(key)?)?.into()))
        };
        let keys = mapping.try_iter()?.take(MAX_TAGS + 1);
        let tags = keys.map(|key| tag(&key?)).collect::<PyResult<_>>()?;
        Ok(slf.try_borrow_mut()?.core.set_tags(tags)?)
    }

    /// Writes the game as JSON, rules included. A failed save leaves an existing file whole.
    fn save(slf: &Bound<'_, Self>, path: PathBuf) -> PyResult<()> {
        // Borrowed only for this line: reading a `Path` runs Python, so other threads may move.
        let text = slf.try_borrow()?.core.to_json()?;
        Ok(slf.py().detach(|| stored::write(&path, &text))?)
    }

    /// Reads a saved game, and checks it by playing it again.
    #[classmethod]
    fn load(class: &Bound<'_, PyType>, path: PathBuf) -> PyResult<Self> {
        let game = class.py().detach(|| PyResult::Ok(Game::from_json(&stored::read(&path)?)?))?;
        Self::wrap(class.py(), game)
    }

    /// The text that `save` writes.
    fn to_json(&self) -> PyResult<String> {
        Ok(self.core.to_json()?)
    }

    /// The game that `to_json` gave this text for.
    #[classmethod]
    fn from_json(class: &Bound<'_, PyType>, text: &Object<'_>) -> PyResult<Self> {
        Self::wrap(class.py(), Game::from_json(args::text("text", text)?)?)
    }

    /// An independent game with the same past and the same dice to come.
    fn copy(&self, py: Python<'_>) -> Self {
        Self { rules: self.rules.clone_ref(py), core: self.core.clone() }
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: &Object<'_>) -> Self {
        self.copy(memo.py())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.core == other.core
    }

    fn __repr__(&self) -> String {
        format!("<Game of {}>", self.core)
    }
}
