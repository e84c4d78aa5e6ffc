//! The rest of a game, solved exactly from some table, if that fits a budget.

use super::book::Player;
use super::course::{Course, Spot};
use super::crowd::Crowd;
use super::duel::Duel;
use crate::base::job::{JobError, Progress};
use crate::dice::game::Standing;
use crate::dice::rules::Rules;

/// The most that an exact solution may take. A table that follows from another never takes more.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Turns of the kernel, of one or two microseconds each.
    pub turns: f64,
    pub bytes: f64,
}

impl Budget {
    /// How many times a cost in turns and bytes fits.
    fn fits(self, (turns, bytes): (f64, f64)) -> f64 {
        (self.turns / turns).min(self.bytes / bytes)
    }

    /// False if the boxes alone show that a table is beyond the budget.
    pub fn may_cover(self, rules: &Rules, table: &[Standing]) -> bool {
        Course::fewest_tables(rules, table) <= self.fits((2.0, 12.0))
    }
}

#[derive(Debug)]
pub enum Solution {
    Duel(Duel),
    Crowd(Crowd),
}

#[derive(Debug)]
pub struct Endgame {
    pub course: Course,
    pub solution: Solution,
}

/// An endgame that is within the budget, and is yet to be solved.
pub struct Unsolved {
    course: Course,
    crowd: Option<Crowd>,
    pub bytes: u64,
}

impl Unsolved {
    pub fn new(
        table: &[Standing],
        players: &[Player],
        budget: Budget,
        progress: &Progress,
    ) -> Result<Option<Self>, JobError> {
        let (mut turns, mut bytes, each) = (0.0, 0.0, Crowd::cost(players.len()));
        let course = Course::new(players, |ply| {
            let tables: f64 = ply.layers.iter().map(|layer| layer.len() as f64).product();
            let cost = if players.len() == 2 {
                Duel::cost(ply)
            } else {
                (tables * each.0, tables * each.1)
            };
            (turns, bytes) = (turns + cost.0, bytes + cost.1);
            budget.fits((turns, bytes)) >= 1.0
        });
        let Some(course) = course else { return Ok(None) };
        if players.len() == 2 {
            return Ok(Some(Self { course, crowd: None, bytes: bytes as u64 }));
        }
        let start = course.find(table).expect("a course starts at its table");
        let crowd = Crowd::list(&course, &start, budget.fits(each) as usize, progress)?;
        Ok(crowd.map(|crowd| Self {
            course,
            bytes: crowd.len() as u64 * each.1 as u64,
            crowd: Some(crowd),
        }))
    }

    pub fn solve(self, progress: &Progress) -> Result<Endgame, JobError> {
        let solution = match self.crowd {
            None => Solution::Duel(Duel::solve(&self.course, progress)?),
            Some(crowd) => Solution::Crowd(crowd.solve(&self.course, progress)?),
        };
        Ok(Endgame { course: self.course, solution })
    }
}

impl Endgame {
    /// Where a table, which starts with its mover, stands in this solution.
    pub fn find(&self, table: &[Standing]) -> Option<Spot> {
        self.course.find(table).filter(|spot| match &self.solution {
            Solution::Duel(_) => true,
            Solution::Crowd(crowd) => crowd.has(&self.course, spot),
        })
    }
}
