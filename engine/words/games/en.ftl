## Help

game-help-dnd = a d20 plus MOD; `adv` and `dis` keep the higher or lower of two, and `vs` (or `dc`) is the number to reach. `attack`, `ac` or `crit` (the lowest critical die) makes it an attack. Try `dnd +5 adv dc 15`
game-help-pf2e = a d20 plus MOD, with four degrees of success against `vs` (or `dc`); `adv` is fortune and `dis` misfortune. Try `pf2e +9 dc 20`
game-help-coc = a d100 at or under SKILL, with up to two `bonus` or `penalty` dice; `hard` needs half of the skill, and `extreme` a fifth. Try `coc 65 bonus 1`
game-help-vtm = d10s, of which `hunger` (0 to 5) replaces some; `vs` is the difficulty. Afterwards `vtm willpower` rerolls up to three failed dice, and `vtm willpower 10,3` those faces. Try `vtm 6 hunger 2 vs 3`
game-help-wod = d10s against the difficulty `vs` (6 by default), each 1 taking a success away; `spec` counts 10s twice, and `willpower` adds a success. Try `wod 5 vs 7 spec`
game-help-cofd = d10s that succeed on 8; a die of `again` (8 to 10) or more adds another, `rote` rerolls failures once, and a POOL of 0 is a chance die. Try `cofd 6 again 9`
game-help-swade = the better of a trait die (d4 to d12) and a wild die, against `vs` (4 by default); `wild` gives the wild die other sides, and an `extra` has none. Try `swade d8+1`
game-help-shadowrun = d6s that hit on 5 and 6, up to `limit`; `vs` is the threshold, and `edge` adds a die for each 6 and lifts the limit. Try `shadowrun 9 limit 5 vs 3`
game-help-blades = the highest of POOL d6s, or the lower of two for a POOL of 0; `resist` says what stress it costs. Try `blades 3`
game-help-pbta = two d6s plus MOD, a strong hit on 10 and a weak one on 7; `adv` and `dis` keep the best or worst two of three. Try `pbta +1`
game-help-fate = four Fudge dice plus MOD, named on the ladder; `vs` is the opposition. Try `fate +3 vs 2`
game-help-ironsworn = a d6 plus MOD against two d10s; negative `momentum` cancels a d6 that shows it, and `progress` (0 to 10) takes the place of the d6. Try `ironsworn +2`
game-help-yze = d6s that succeed on 6, and `stress` dice whose 1 is panic; `vs` is the number of 6s needed. Afterwards `yze push` rerolls all but the 6s. Try `yze 5 stress 2`
game-help-cpr = a d10 plus MOD, which must beat `vs` (or `dv`); a 10 adds a second die, and a 1 subtracts one. Try `cpr +12 dv 15`
game-help-daggerheart = a Hope and a Fear d12 plus MOD, against `vs`; `adv` adds a d6, and `dis` subtracts one. Try `daggerheart +2 vs 14`
game-help-genesys = dice by colour, each with any count before it: `b` boost, `g` ability, `y` proficiency, `k` setback, `p` difficulty, `r` challenge. Try `genesys 2g 1y 2p`

## Refusals

game-with-usage = { $problem }; write `{ $usage }`
game-option-in-comment = `{ $text }` is an option: put it before the comment, or start the comment with `#`
game-modifier-not-a-number = the modifier must be one number or roll, with no test
game-dice-or-comment = `{ $text }` could be dice or a word: start the comment with `#`
game-unknown-option = `{ $text }` is not an option here (a comment goes after `#`)
game-option-twice = `{ $name }` is given twice
game-options-clash = `{ $first }` and `{ $second }` do not go together
game-takes-number = `{ $name }` takes a number
game-takes-at-least = `{ $name }` takes a number of { $low } or more
game-takes-between = `{ $name }` takes a number from { $low } to { $high }
game-no-pool = the number of dice comes first
game-pool-too-large = a pool holds at most { $most } dice, and this has { $pool }
game-no-earlier-roll = there is no earlier roll to take the dice from
game-needs-from = after a number of dice, `{ $name }` needs `from` and the earlier faces
game-wrong-count = `from` takes one face for each die, so { $count } and not { $found }
game-impossible-face = a d{ $sides } has no face { $face }
game-willpower-too-many = Willpower rerolls at most { $most } dice
game-willpower-no-such-die = no regular die is left that shows { $face }, and hunger dice are never rerolled
game-willpower-no-die = no regular die failed, and hunger dice are never rerolled
game-push-names-no-dice = a push rerolls all but the 6s, so it names no dice
game-push-after-panic = a roll cannot be pushed once a stress die shows 1
game-push-no-die = every die shows 6, so there is none to push
game-trait-die = the trait die is `d4`, `d6`, `d8`, `d10` or `d12`
game-wild-die = `wild` takes 4, 6, 8, 10 or 12
game-progress-alone = `progress` takes no modifier
game-not-a-colour = `{ $text }` is not dice of the colours `b`, `g`, `y`, `k`, `p` or `r`

## Odds

game-odds-modifier = the dice of the modifier are too many for exact odds: { $problem }
game-odds-no-verdict = Nothing special
game-odds-no-band = no verdict
game-odds-advantage = Any advantage
game-odds-threat = Any threat
game-odds-triumph = Any Triumph
game-odds-despair = Any Despair

## The roles of dice, and the symbols on them

game-role-tens = tens
game-role-units = units
game-role-hunger = hunger
game-role-chance = chance die
game-role-trait = trait
game-role-wild = wild
game-role-action = action
game-role-challenge = challenge
game-role-stress = stress
game-role-hope = Hope
game-role-fear = Fear
game-role-advantage = advantage
game-role-disadvantage = disadvantage
game-role-boost = boost
game-role-ability = ability
game-role-proficiency = proficiency
game-role-setback = setback
game-role-difficulty = difficulty

game-symbol-blank = blank
game-symbol-success = success
game-symbol-advantage = advantage
game-symbol-failure = failure
game-symbol-threat = threat
game-symbol-triumph = Triumph
game-symbol-despair = Despair

## The first part of a verdict

game-says-critical-success = Critical success
game-says-success = Success
game-says-failure = Failure
game-says-critical-failure = Critical failure
game-says-natural-20 = Natural 20
game-says-natural-10 = Natural 10
game-says-natural-1 = Natural 1
game-says-critical-hit = Critical hit
game-says-attack-hit = Hit
game-says-attack-miss = Miss
game-says-extreme-success = Extreme success
game-says-hard-success = Hard success
game-says-regular-success = Regular success
game-says-fumble = Fumble
game-says-messy-critical = Messy critical
game-says-total-failure = Total failure
game-says-bestial-failure = Bestial failure
game-says-botch = Botch
game-says-exceptional-success = Exceptional success
game-says-dramatic-failure = Dramatic failure
game-says-glitch = Glitch
game-says-critical-glitch = Critical glitch
game-says-full-success = Full success
game-says-partial-success = Partial success
game-says-bad-outcome = Bad outcome
game-says-clear-stress = Clear 1 stress
game-says-take-stress = Take { $count } stress
game-says-move-strong-hit = Strong hit
game-says-move-weak-hit = Weak hit
game-says-strong-hit = Strong hit
game-says-weak-hit = Weak hit
game-says-miss = Miss
game-says-success-with-hope = Success with Hope
game-says-success-with-fear = Success with Fear
game-says-failure-with-hope = Failure with Hope
game-says-failure-with-fear = Failure with Fear
game-says-with-hope = With Hope
game-says-with-fear = With Fear
game-says-rung = { $count ->
        [-2] Terrible
        [-1] Poor
        [0] Mediocre
        [1] Average
        [2] Fair
        [3] Good
        [4] Great
        [5] Superb
        [6] Fantastic
        [7] Epic
       *[8] Legendary
    }

## The later parts of a verdict

game-adds-success-with-style = success with style
game-adds-success = success
game-adds-tie = tie
game-adds-failure = failure
game-adds-natural-20 = natural 20
game-adds-natural-10 = natural 10
game-adds-natural-1 = natural 1
game-adds-bestial-if-it-fails = bestial if it fails
game-adds-glitch = glitch
game-adds-match = match
game-adds-panic = panic
game-adds-raises = { $count } { $count ->
        [one] raise
       *[other] raises
    }
game-adds-advantage = { $count } advantage
game-adds-threat = { $count } threat
game-adds-triumph = { $count } Triumph
game-adds-despair = { $count } Despair

game-help-bands = it rolls `{ $roll }`: { $verdicts }
game-usage = this needs a whole number first; write `{ $usage }`
