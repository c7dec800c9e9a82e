typed-me = moi
typed-versus = contre
typed-on = oui
typed-off = non
typed-or = ou
