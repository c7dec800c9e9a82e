name-clock = clock
about-clock = shows, starts or ticks the channel's own counters
field-change = change
field-change-about = such as `+1`, `-1d6`, `=3` or `0/6`
topic-clock = `{ $p }clock Alarm 0/6` makes one, `{ $p }clock Alarm +1` fills a segment, and `{ $p }clock Alarm rm` removes it

clock-none = there is no clock here; make one with `{ $new }`
clock-unknown = { $problem }; `{ $new }` makes a new clock
clock-whole-numbers = a clock takes whole numbers, as in `0/6`, `+1` or `=3`
clock-full = (full)
clock-removed = removed { $clock }
