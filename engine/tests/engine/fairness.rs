//! Every face is as likely as every other, whatever the number of sides.

use dicegate_engine::{Draw, Faces, Fair, Reader, Seed};

const DRAWS: usize = 200_000;

/// How far draws are from filling `bins` equal bins equally, as a normal deviate.
fn unevenness(bins: usize, mut bin: impl FnMut() -> usize) -> f64 {
    let mut counts = vec![0.0; bins];
    (0..DRAWS).for_each(|_| counts[bin()] += 1.0);
    let expected = DRAWS as f64 / bins as f64;
    crate::deviate(counts.iter().map(|count| (count - expected).powi(2) / expected).sum(), bins - 1)
}

fn side(dice: &mut impl Draw, sides: i64) -> i64 {
    dice.draw(Faces::range(1, sides).unwrap()).unwrap() - 1
}

#[test]
fn small_dice_are_even_and_one_draw_says_nothing_of_the_next() {
    let mut dice = Fair::from_seed(Seed([2; 32]));
    for sides in [2, 3, 6, 7, 20, 100, 257] {
        assert!(unevenness(sides as usize, || side(&mut dice, sides) as usize) < 4.5, "d{sides}");
    }
    assert!(unevenness(120, || (side(&mut dice, 6) * 20 + side(&mut dice, 20)) as usize) < 4.5);
}

/// A remainder would favour the low faces of these, and a scaled double would leave gaps.
#[test]
fn large_and_awkward_dice_are_even_in_their_high_and_low_digits() {
    let mut dice = Fair::from_seed(Seed([3; 32]));
    for sides in [3 << 30, (1 << 32) + 1, 1_000_000_000_000_000, 3 << 52, 3 << 61, i64::MAX] {
        let high = unevenness(24, || (i128::from(side(&mut dice, sides)) * 24 / i128::from(sides)) as usize);
        let low = unevenness(24, || (side(&mut dice, sides) % 24) as usize);
        assert!(high < 4.5 && low < 4.5, "d{sides}: {high}, {low}");
    }
}

#[test]
fn this_measure_sees_the_bias_of_a_remainder() {
    let mut dice = Fair::from_seed(Seed([4; 32]));
    assert!(unevenness(20, || (side(&mut dice, 256) % 20) as usize) > 4.5);
}

#[test]
fn a_sparse_fudge_die_is_blank_two_times_in_three() {
    let (roll, mut dice) = (Reader::default().read("dF.1").unwrap(), Fair::from_seed(Seed([5; 32])));
    // Blanks are spread over four bins, so that all six should be equal.
    let bin = || match roll.roll(&mut dice).unwrap().totals().next().unwrap().whole().unwrap() {
        0 => 2 + side(&mut dice, 4) as usize,
        face => usize::from(face == 1),
    };
    assert!(unevenness(6, bin) < 4.5);
}

#[test]
fn the_system_never_seeds_alike() {
    let large = |dice: &mut dyn Draw| dice.draw(Faces::range(1, i64::MAX).unwrap()).unwrap();
    let fresh = move || [large(&mut Fair::from_system()), large(&mut Fair::from_seed(Seed::from_system()))];
    let [first, second] = [(); 2].map(|()| std::thread::spawn(fresh).join().unwrap());
    assert!(first[0] != second[0] && first[1] != second[1]);
}
