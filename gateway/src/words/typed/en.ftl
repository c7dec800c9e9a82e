# Words that players type, which are understood whatever the channel's language.
typed-me = me
typed-versus = vs vs.
typed-on = on true yes
typed-off = off false no
typed-or = or
typed-remove = rm remove delete
# With no spaces.
typed-hit-points = hp hitpoints
typed-initiative = init initiative
typed-rounds = round rounds turn turns
typed-hidden = hidden
typed-for = for
typed-thanks = thanks thank thx thanx ty tysm tyvm cheers ta
typed-greeting = hello hi hey help how what

# What may follow `help`, with no spaces.
typed-topic-commands = command cmds all list
typed-topic-rolls = rolling notation syntax advantage disadvantage adv explode exploding keep examples
typed-topic-dialects = notations bots
typed-topic-games = game games system
typed-topic-sheets = sheet sheets character characters
typed-topic-counters = skill skills stat counter counters sanity
typed-topic-health = health hitpoints damage heal healing
typed-topic-fights = initiative fight fights combat turn turns monster monsters
typed-topic-conditions = condition conditions effect effects
typed-topic-secrets = secret secrets private hidden whisper
typed-topic-macros = alias aliases shortcut shortcuts
typed-topic-odds = probability probabilities chance chances
typed-topic-language = language languages french english
typed-topic-cards = card cards
