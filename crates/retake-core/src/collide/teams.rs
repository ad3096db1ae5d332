//! Finding pairs among boxes whose collision groups keep most of them apart, such as bullets.

use super::{FEW_SEARCHES, Partition};
use crate::geometry::Bounds;

/// So many on one spot make too few pairs to be worth setting apart.
const FEW_ALOOF: usize = 64;
const MOST_TEAMS: usize = 16;

/// The groups that something is in, and those that it meets.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filter {
    pub groups: u32,
    pub mask: u32,
}

impl Filter {
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.groups & other.mask != 0) & (other.groups & self.mask != 0)
    }

    fn union(self, other: Self) -> Self {
        Self { groups: self.groups | other.groups, mask: self.mask | other.mask }
    }
}

#[derive(Default)]
struct Team {
    /// It meets whatever any of its members does.
    filter: Filter,
    members: Vec<(u32, Bounds)>,
    partition: Partition,
}

/// The members of a team never meet each other, so their pairs are not sought. The first team is
/// the exception, and has all that fit no other.
#[derive(Default)]
pub(crate) struct Teams([Team; MOST_TEAMS]);

impl Teams {
    /// As [`Partition::pairs`], for boxes that are numbered from 0. It may leave out those pairs
    /// whose filters do not meet.
    #[inline]
    pub fn pairs(
        &mut self,
        boxes: impl Iterator<Item = (Bounds, Filter)> + Clone,
        mut found: impl FnMut(&[[u32; 2]]),
    ) {
        let numbered = (0..).zip(boxes.clone());
        if boxes.filter(|(_, filter)| !filter.meets(*filter)).nth(FEW_ALOOF).is_none() {
            self.0[0].partition.rebuild(numbered.map(|(number, (bounds, _))| (number, bounds)));
        } else {
            self.0
                .iter_mut()
                .for_each(|team| (team.filter, _) = (Filter::default(), team.members.clear()));
            numbered.for_each(|(number, (bounds, filter))| self.enrol(number, bounds, filter));
            self.pairs_between_teams(&mut found);
            let Team { members, partition, .. } = &mut self.0[0];
            partition.rebuild(members.iter().copied());
        }
        self.0[0].partition.pairs(found);
    }

    fn enrol(&mut self, number: u32, bounds: Bounds, filter: Filter) {
        let fits = |team: &Team| !team.filter.union(filter).meets(team.filter.union(filter));
        let place = filter.meets(filter).then_some(0);
        let place = place.or_else(|| (1..MOST_TEAMS).find(|&at| fits(&self.0[at]))).unwrap_or(0);
        let team = &mut self.0[place];
        team.filter = team.filter.union(filter);
        team.members.push((number, bounds));
    }

    /// Of each two teams, the smaller searches the larger.
    fn pairs_between_teams(&mut self, found: &mut dyn FnMut(&[[u32; 2]])) {
        let rank = |teams: &[Team], at: usize| (teams[at].members.len(), at);
        for asked in 0..MOST_TEAMS {
            let teams = &self.0;
            let asks: [bool; MOST_TEAMS] = std::array::from_fn(|at| {
                rank(teams, at) < rank(teams, asked) && teams[at].filter.meets(teams[asked].filter)
            });
            let askers = || (0..MOST_TEAMS).filter(|&at| asks[at]);
            let searches: usize = askers().map(|at| teams[at].members.len()).sum();
            if searches == 0 {
                continue;
            }
            let Team { members, partition, .. } = &mut self.0[asked];
            partition.fill(members.iter().copied());
            if searches > FEW_SEARCHES {
                partition.sort();
            }
            for &(own, bounds) in askers().flat_map(|at| &self.0[at].members) {
                let met = self.0[asked].partition.search(bounds);
                met.iter().for_each(|&other| found(&[[own, other]]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dice, Vec2, vec2};

    #[test]
    fn every_pair_that_may_meet_is_found_once() {
        let (mut teams, mut total) = (Teams::default(), 0);
        for seed in 0..60 {
            let (dice, bits) = (Dice::new(seed), [2, 4, 32][seed as usize % 3]);
            let bit = || 1u32 << dice.random(0..bits);
            let boxes = Vec::from_iter((0..dice.random(0..400)).map(|_| {
                let center = vec2(dice.random(0.0..90.0), dice.random(0.0..90.0));
                let (groups, odd) = (bit(), bit() | bit());
                let filter = Filter { groups, mask: *dice.pick(&[!groups, !groups, odd, 0, !0]) };
                (Bounds::around(center, Vec2::ONE * dice.random(0.0..9.0)), filter)
            }));
            let wanted = |&(a, b): &(usize, usize)| boxes[a].1.meets(boxes[b].1);

            let mut found = Vec::new();
            teams.pairs(boxes.iter().copied(), |some| {
                let pairs = some.iter().map(|&[a, b]| (a.min(b) as usize, a.max(b) as usize));
                found.extend(pairs.filter(wanted));
            });
            found.sort_unstable();
            let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
            let expected = all.filter(|&(a, b)| boxes[a].0.meets(boxes[b].0)).filter(wanted);
            assert_eq!(found, Vec::from_iter(expected), "seed {seed}");
            total += found.len();
        }
        assert!(total > 10_000);
    }

    #[test]
    fn a_pile_that_masks_itself_out_offers_only_its_pairs_with_others() {
        let spot = Bounds::around(Vec2::ZERO, Vec2::ONE);
        let bullets = std::iter::repeat_n((spot, Filter { groups: 2, mask: 1 }), 1000);
        let mut offered = 0;
        let all = bullets.chain([(spot, Filter { groups: 1, mask: !0 })]);
        Teams::default().pairs(all, |some| offered += some.len());
        assert_eq!(offered, 1000);
    }
}
