//! The conversation that the bot must hold alike on every platform.

use crate::support::Seat;

/// Settings under which the conversation is not too fast for the bot's taste.
pub const UNHURRIED: &str = "limits.user_commands_per_minute = 0\n";

pub async fn hold(seat: &mut impl Seat) {
    everyday_rolls(seat).await;
    real_dice(seat).await;
    dialects(seat).await;
    faults(seat).await;
    other_peoples_talk(seat).await;
    long_results(seat).await;
    a_burst_keeps_its_order(seat).await;
}

async fn expect_all(seat: &mut impl Seat, exchanges: &[(&str, &str)]) {
    for (said, expected) in exchanges {
        assert_eq!(seat.answer(said).await, *expected);
    }
}

async fn everyday_rolls(seat: &mut impl Seat) {
    let exchanges = [
        ("!2d1+5", "2d1 [1, 1] + 5 = 7"),
        ("!r (3d1+1)*2 # épée à deux mains", "épée à deux mains: (3d1 [1, 1, 1] + 1) * 2 = 8"),
        ("/r 3d1kh2 strength", "strength: 3d1kh2 [1, 1, ~1~] = 2"),
        ("!R2d1ro=1", "2d1ro=1 [~1~ 1, ~1~ 1] = 2"),
        ("!roll 3d1>=1", "3d1>=1 [1✓, 1✓, 1✓] (3 at 1 or more, as in Kraken) = 3"),
        ("!1d1+5>=6", "1d1 [1] + 5 = 6 >= 6: success"),
        ("!r 2d1 × 3 − 1", "2d1 [1, 1] * 3 - 1 = 5"),
        ("!1L[hit,hit];\"a $1\"", "a hit"),
        ("!1d1 # *not bold* _nor this_ <b>", "*not bold* _nor this_ <b>: 1d1 [1] = 1"),
    ];
    expect_all(seat, &exchanges).await;
}

/// Whatever falls, the dice shown make the total.
async fn real_dice(seat: &mut impl Seat) {
    for (roll, least) in [("40d6", 40), ("30d6kh10", 30), ("30d6!", 30), ("30d6r=1", 30)] {
        let reply = seat.answer(&format!("!{roll}")).await;
        let (dice, total) = reply.strip_prefix(&format!("{roll} [")).unwrap().split_once("] = ").unwrap();
        let dice: Vec<_> = dice.split(", ").map(|die| die.rsplit(' ').next().unwrap()).collect();
        let kept: Vec<u32> = dice
            .iter()
            .filter(|die| !die.starts_with('~'))
            .map(|die| die.trim_end_matches('!').parse().unwrap())
            .collect();
        assert!(dice.len() >= least && kept.iter().all(|face| (1..=6).contains(face)), "{reply}");
        assert_eq!(Some(&*kept.iter().sum::<u32>().to_string()), total.split(' ').next(), "{reply}");
    }
}

async fn dialects(seat: &mut impl Seat) {
    let exchanges = [
        ("!kraken 3d1>1", "3d1>1 [1, 1, 1] (0 above 1) = 0"),
        ("!roll20 3d1>1", "3d1>1 [1✓, 1✓, 1✓] (3 at 1 or more) = 3"),
        ("!dicelette 3d1>1", "3d1 [1, 1, 1] = 3 > 1: success"),
        ("/r 3d1>1", "3d1>1 [1✓, 1✓, 1✓] (3 at 1 or more, as in Roll20) = 3"),
    ];
    expect_all(seat, &exchanges).await;
}

async fn faults(seat: &mut impl Seat) {
    let exchanges = [
        ("!1d20+", "cannot roll `1d20+▸?◂`: a number or dice is missing."),
        ("!r 2d6+foo", "cannot roll `2d6+▸foo◂`: `foo` cannot be read here; for a number on your sheet, write `$foo`."),
        ("!1d6/0", "cannot roll `1d6▸/0◂`: this divides by zero."),
        ("!1d1!", "cannot roll `1d1!`: this would roll forever, since no face ends it."),
        ("!1000001d6", "cannot roll `1000001d6`: this passes the limit of 1,000,000 dice in a command."),
        ("!r", "there is nothing to roll; try `!r 1d20+5`."),
    ];
    expect_all(seat, &exchanges).await;
    let nested = |levels| format!("!{}1d1{}", "(".repeat(levels), ")".repeat(levels));
    assert!(seat.answer(&nested(64)).await.ends_with(" = 1"));
    assert!(seat.answer(&nested(65)).await.ends_with("the limit of 64 levels of nesting."));
}

async fn other_peoples_talk(seat: &mut impl Seat) {
    for talk in ["!play", "!!!", "!f", "!8ball will I live", "what a roll!", "I rolled 1d6"] {
        seat.say(talk).await;
    }
    seat.expect_quiet().await;
}

async fn long_results(seat: &mut impl Seat) {
    let reply = seat.answer("!1000000d1").await;
    let (shown, more) = reply.strip_suffix(" more] = 1000000").unwrap().rsplit_once("… ").unwrap();
    assert_eq!(shown.matches("1, ").count() + more.parse::<usize>().unwrap(), 1_000_000);
}

async fn a_burst_keeps_its_order(seat: &mut impl Seat) {
    // The first is slow, so that the others would overtake it if they could.
    seat.say("!200000d1c1").await;
    for number in 1..=15 {
        seat.say(&format!("!1d1*{number}")).await;
    }
    for total in [200_000].into_iter().chain(1..=15) {
        let reply = seat.hear().await;
        assert!(reply.ends_with(&format!(" = {total}")), "{reply}");
    }
}
