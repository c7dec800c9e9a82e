## Help

system-help-dnd = a d20 plus MOD; `adv` and `dis` keep the higher or lower of two, and `vs` (or `dc`) is the number to reach. `attack`, `ac` or `crit` (the lowest critical die) makes it an attack. Try `dnd +5 adv dc 15`
system-help-pf2e = a d20 plus MOD, with four degrees of success against `vs` (or `dc`); `adv` is fortune and `dis` misfortune. Try `pf2e +9 dc 20`
system-help-coc = a d100 at or under SKILL, with up to two `bonus` or `penalty` dice; `hard` needs half of the skill, and `extreme` a fifth. Try `coc 65 bonus 1`
system-help-vtm = d10s, of which `hunger` (0 to 5) replaces some; `vs` is the difficulty. Afterwards `vtm willpower` rerolls up to three failed dice, and `vtm willpower 10,3` those faces. Try `vtm 6 hunger 2 vs 3`
system-help-wod = d10s against the difficulty `vs` (6 by default), each 1 taking a success away; `spec` counts 10s twice, and `willpower` adds a success. Try `wod 5 vs 7 spec`
system-help-cofd = d10s that succeed on 8; a die of `again` (8 to 10) or more adds another, `rote` rerolls failures once, and a POOL of 0 is a chance die. Try `cofd 6 again 9`
system-help-swade = the better of a trait die (d4 to d12) and a wild die, against `vs` (4 by default); `wild` gives the wild die other sides, and an `extra` has none. Try `swade d8+1`
system-help-shadowrun = d6s that hit on 5 and 6, up to `limit`; `vs` is the threshold, and `edge` adds a die for each 6 and lifts the limit. Try `shadowrun 9 limit 5 vs 3`
system-help-blades = the highest of POOL d6s, or the lower of two for a POOL of 0; `resist` says what stress it costs. Try `blades 3`
system-help-pbta = two d6s plus MOD, a strong hit on 10 and a weak one on 7; `adv` and `dis` keep the best or worst two of three. Try `pbta +1`
system-help-fate = four Fudge dice plus MOD, named on the ladder; `vs` is the opposition. Try `fate +3 vs 2`
system-help-ironsworn = a d6 plus MOD against two d10s; negative `momentum` cancels a d6 that shows it, and `progress` (0 to 10) takes the place of the d6. Try `ironsworn +2`
system-help-yze = d6s that succeed on 6, and `stress` dice whose 1 is panic; `vs` is the number of 6s needed. Afterwards `yze push` rerolls all but the 6s. Try `yze 5 stress 2`
system-help-cpr = a d10 plus MOD, which must beat `vs` (or `dv`); a 10 adds a second die, and a 1 subtracts one. Try `cpr +12 dv 15`
system-help-daggerheart = a Hope and a Fear d12 plus MOD, against `vs`; `adv` adds a d6, and `dis` subtracts one. Try `daggerheart +2 vs 14`
system-help-genesys = dice by colour, each with any count before it: `b` boost, `g` ability, `y` proficiency, `k` setback, `p` difficulty, `r` challenge. Try `genesys 2g 1y 2p`

## Refusals

system-with-usage = { $problem }; write `{ $usage }`
system-unknown-option = `{ $text }` is not an option here (a comment goes after `#`)
system-option-twice = `{ $name }` is given twice
system-options-clash = `{ $first }` and `{ $second }` do not go together
system-takes-number = `{ $name }` takes a number
system-takes-at-least = `{ $name }` takes a number of { $low } or more
system-takes-between = `{ $name }` takes a number from { $low } to { $high }
system-no-pool = the number of dice comes first
system-pool-too-large = a pool holds at most { $most } dice, and this has { $pool }
system-no-earlier-roll = there is no earlier roll to take the dice from
system-needs-from = after a number of dice, `{ $name }` needs `from` and the earlier faces
system-wrong-count = `from` takes one face for each die, so { $count } and not { $found }
system-impossible-face = a d{ $sides } has no face { $face }
system-willpower-too-many = Willpower rerolls at most { $most } dice
system-willpower-no-such-die = no regular die is left that shows { $face }, and hunger dice are never rerolled
system-willpower-no-die = no regular die failed, and hunger dice are never rerolled
system-push-names-no-dice = a push rerolls all but the 6s, so it names no dice
system-push-after-panic = a roll cannot be pushed once a stress die shows 1
system-push-no-die = every die shows 6, so there is none to push
system-trait-die = the trait die is `d4`, `d6`, `d8`, `d10` or `d12`
system-wild-die = `wild` takes 4, 6, 8, 10 or 12
system-progress-alone = `progress` takes no modifier
system-not-a-colour = `{ $text }` is not dice of the colours `b`, `g`, `y`, `k`, `p` or `r`

## Odds

system-odds-modifier = the dice of the modifier are too many for exact odds: { $problem }
system-odds-no-verdict = Nothing special
system-odds-advantage = Any advantage
system-odds-threat = Any threat
system-odds-triumph = Any Triumph
system-odds-despair = Any Despair

## The roles of dice, and the symbols on them

system-role-tens = tens
system-role-units = units
system-role-hunger = hunger
system-role-chance = chance die
system-role-trait = trait
system-role-wild = wild
system-role-action = action
system-role-challenge = challenge
system-role-stress = stress
system-role-hope = Hope
system-role-fear = Fear
system-role-advantage = advantage
system-role-disadvantage = disadvantage
system-role-boost = boost
system-role-ability = ability
system-role-proficiency = proficiency
system-role-setback = setback
system-role-difficulty = difficulty

system-symbol-blank = blank
system-symbol-success = success
system-symbol-advantage = advantage
system-symbol-failure = failure
system-symbol-threat = threat
system-symbol-triumph = Triumph
system-symbol-despair = Despair

## The first part of a verdict

system-says-critical-success = Critical success
system-says-success = Success
system-says-failure = Failure
system-says-critical-failure = Critical failure
system-says-natural-20 = Natural 20
system-says-natural-10 = Natural 10
system-says-natural-1 = Natural 1
system-says-critical-hit = Critical hit
system-says-attack-hit = Hit
system-says-attack-miss = Miss
system-says-extreme-success = Extreme success
system-says-hard-success = Hard success
system-says-regular-success = Regular success
system-says-fumble = Fumble
system-says-messy-critical = Messy critical
system-says-total-failure = Total failure
system-says-bestial-failure = Bestial failure
system-says-botch = Botch
system-says-exceptional-success = Exceptional success
system-says-dramatic-failure = Dramatic failure
system-says-glitch = Glitch
system-says-critical-glitch = Critical glitch
system-says-full-success = Full success
system-says-partial-success = Partial success
system-says-bad-outcome = Bad outcome
system-says-clear-stress = Clear 1 stress
system-says-take-stress = Take { $count } stress
system-says-move-strong-hit = Strong hit
system-says-move-weak-hit = Weak hit
system-says-strong-hit = Strong hit
system-says-weak-hit = Weak hit
system-says-miss = Miss
system-says-success-with-hope = Success with Hope
system-says-success-with-fear = Success with Fear
system-says-failure-with-hope = Failure with Hope
system-says-failure-with-fear = Failure with Fear
system-says-with-hope = With Hope
system-says-with-fear = With Fear
system-says-rung = { $count ->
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

system-adds-success-with-style = success with style
system-adds-success = success
system-adds-tie = tie
system-adds-failure = failure
system-adds-natural-20 = natural 20
system-adds-natural-10 = natural 10
system-adds-natural-1 = natural 1
system-adds-bestial-if-it-fails = bestial if it fails
system-adds-glitch = glitch
system-adds-match = match
system-adds-panic = panic
system-adds-raises = { $count } { $count ->
        [one] raise
       *[other] raises
    }
system-adds-advantage = { $count } advantage
system-adds-threat = { $count } threat
system-adds-triumph = { $count } Triumph
system-adds-despair = { $count } Despair
