//! From the text of a rule file to rules, or to the line that is wrong.

use super::fields::{self, Field, Fields};
use super::{FORMAT, Located, Problem, VERSION, scoring};
use crate::base::names;
use crate::dice::rules::check::within;
use crate::dice::rules::{
    Category, Fault, MAX_CATEGORIES, Pattern, Reward, Rules, RulesError, RulesSpec, Scoring,
    Setting,
};

/// The keys of a file besides the game's options.
const KEYS: [&str; 7] =
    ["format", "version", "base", "categories", "card", "without", "allow_unused"];

/// Rules as far as they have been read, and the lines that they came from.
struct Draft<'a> {
    spec: RulesSpec,
    top: Fields<'a>,
    /// By place: a box's own heading and fields, unless it comes unchanged from the base.
    boxes: Vec<Option<(Field<'a>, Fields<'a>)>>,
}

pub fn rules(text: &str) -> Result<Rules, Located> {
    let document = fields::parse(text)?;
    let written = Field::all(&document);
    // A newer version may have keys that this one would refuse.
    written.iter().try_for_each(check_header)?;
    let top = Fields::new(&written, &[&RulesSpec::OPTIONS, &KEYS])?;

    let mut spec = match top.get("base") {
        Some(base) => base.read(|name| {
            Ok(Rules::preset(name.text("base")?).map_err(Fault::from)?.spec.clone())
        })?,
        None => RulesSpec::plain("house rules", Vec::new()),
    };
    for (key, field) in top.of(&RulesSpec::OPTIONS) {
        field.read(|value| spec.set(key, value))?;
    }
    let mut draft = Draft { boxes: vec![None; spec.categories.len()], spec, top };
    let as_headed = draft.read_boxes()?;
    if draft.boxes.is_empty() {
        return Err(Located(0, Problem::NoBoxes.into()));
    }
    draft.arrange(&as_headed)?;
    draft.finish()
}

fn check_header(field: &Field<'_>) -> Result<(), Located> {
    match names::fold(field.key).as_str() {
        "format" => field.read(|value| {
            let fits = names::fold(value.text("format")?) == names::fold(FORMAT);
            if fits { Ok(()) } else { Err(Problem::Format) }
        }),
        "version" => field.read(|value| match value.whole("version")? {
            VERSION => Ok(()),
            found => Err(Problem::Version { found }),
        }),
        _ => Ok(()),
    }
}

impl<'a> Draft<'a> {
    /// Changes and adds boxes. Returns the card as it was before any was renamed.
    fn read_boxes(&mut self) -> Result<RulesSpec, Located> {
        let base = self.spec.clone();
        let Some(categories) = self.top.get("categories") else { return Ok(base) };
        let headings =
            categories.table("a table, like [categories.chance] (card = [...] picks boxes)")?;
        within("the number of categories", headings.len(), 0, MAX_CATEGORIES)
            .map_err(|fault| categories.error(fault))?;
        let mut changed = Vec::new();
        for heading in headings {
            let fields = box_fields(heading)?;
            let (place, mut category) = self.start_box(&base, heading, &fields)?;
            if self.boxes[place].is_some() {
                return Err(heading.error(Problem::Twice(format!("the box {:?}", category.name))));
            }
            for (key, field) in fields.of(&Category::OPTIONS) {
                field.read(|value| category.set(key, value))?;
            }
            self.boxes[place] = Some((heading, fields));
            changed.push((place, category));
        }
        let as_headed = self.spec.clone();
        self.spec.change_categories(changed);
        Ok(as_headed)
    }

    /// The place of the box under `heading`, and that box with its scoring. A box that brings its
    /// own scoring is a new one, unless the base has one of that very name.
    fn start_box(
        &mut self,
        base: &RulesSpec,
        heading: Field<'_>,
        fields: &Fields<'_>,
    ) -> Result<(usize, Category), Located> {
        let name =
            names::checked("category", heading.key).map_err(|e| heading.error(Fault::from(e)))?;
        let place = names::find("category", &name, base.names(), &[]).ok();
        let reward = match place.map(|place| &base.categories[place].scoring) {
            Some(&Scoring::Lower { reward, .. }) => Some(reward),
            _ => None,
        };
        let Some(scoring) = scoring::read(fields, reward.unwrap_or(Reward::AllDice), base.dice)?
        else {
            let place = base.find(&name).map_err(|error| match base.categories[..] {
                [] => heading.error(Problem::NoPattern(format!("{name:?}"))),
                _ => heading.error(Problem::UnknownBox(error)),
            })?;
            return Ok((place, base.categories[place].clone()));
        };
        if matches!(scoring, Scoring::Lower { .. })
            && reward.is_none()
            && fields.get("points").is_none()
        {
            return Err(heading.error(Problem::NoPoints(format!("{name:?}"))));
        }
        if let Some(place) = place {
            return Ok((place, Category { scoring, ..base.categories[place].clone() }));
        }
        let category = Category::new(name, scoring);
        self.spec.categories.push(category.clone());
        self.boxes.push(None);
        Ok((self.boxes.len() - 1, category))
    }

    /// Keeps the boxes of `card` in its order, less those of `without`.
    fn arrange(&mut self, as_headed: &RulesSpec) -> Result<(), Located> {
        let listed = |key| {
            let places = |value: &toml::Value| {
                let place = |name: &toml::Value| {
                    let name = name.text("a box")?;
                    Ok(self
                        .spec
                        .find(name)
                        .or_else(|error| as_headed.find(name).or(Err(error)))
                        .map_err(Fault::from)?)
                };
                value.items(key, MAX_CATEGORIES)?.iter().map(place).collect::<Result<Vec<_>, _>>()
            };
            self.top.get(key).map(|field| field.read(places)).transpose()
        };
        let mut card = listed("card")?.unwrap_or_else(|| (0..self.boxes.len()).collect());
        let without = listed("without")?.unwrap_or_default();
        card.retain(|place| !without.contains(place));
        for (place, written) in self.boxes.iter().enumerate() {
            if let (Some((heading, _)), false) = (written, card.contains(&place)) {
                return Err(
                    heading.error(Problem::OffCard(self.spec.categories[place].name.clone()))
                );
            }
        }
        self.spec.categories =
            card.iter().map(|&place| self.spec.categories[place].clone()).collect();
        self.boxes = card.iter().map(|&place| self.boxes[place].clone()).collect();
        Ok(())
    }

    fn finish(self) -> Result<Rules, Located> {
        let rules = Rules::new(self.spec.clone()).map_err(|error| self.locate(error))?;
        let allowed =
            self.top.get("allow_unused").map(|field| field.read(|v| v.flag("allow_unused")));
        if allowed.transpose()? == Some(true) {
            return Ok(rules);
        }
        // An option of the base may lose its boxes, as when they are cut from the card.
        let stated =
            |unused: &RulesError| unused.place.is_some() || self.top.get(unused.key).is_some();
        rules.unused().into_iter().find(stated).map_or(Ok(rules), |error| Err(self.locate(error)))
    }

    /// The line that states what is at fault, or else the one most likely to have upset it.
    fn locate(&self, RulesError { fault, place, key }: RulesError) -> Located {
        let own = |(heading, fields): &(Field<'a>, Fields<'a>)| fields.get(key).unwrap_or(*heading);
        let stated = place.and_then(|place| self.boxes[place].as_ref().map(own));
        let key = if place.is_some() && key != "dice" { "card" } else { key };
        let cause =
            || Some(self.top.of(&[key, "card", "without", "categories", "base"]).first()?.1);
        match stated.or_else(cause) {
            Some(field) => field.error(*fault),
            None => Located(0, Problem::from(*fault).into()),
        }
    }
}

fn box_fields(heading: Field<'_>) -> Result<Fields<'_>, Located> {
    let written = heading.table("a table, like { points = 60 }")?;
    let keys: [&[&str]; _] = [&Category::OPTIONS, &scoring::KEYS, &Pattern::KEYS];
    // In TOML, every line after a heading belongs to it.
    for field in &written {
        let among = |keys: Vec<&'static str>| {
            keys.into_iter().find(|key| names::fold(key) == names::fold(field.key))
        };
        if let (None, Some(key)) =
            (among(keys.concat()), among([&RulesSpec::OPTIONS[..], &KEYS].concat()))
        {
            return Err(field.error(Problem::Misplaced(key)));
        }
    }
    Fields::new(&written, &keys)
}
