name-undo = annuler
about-undo = annule votre dernière modification ici
topic-undo = Répétez-le pour la modification précédente. Il ne relance aucun dé, et laisse ce que d’autres ont modifié depuis

undo-done = j’ai annulé votre `{ $command }`, et rétabli ce qu’il y avait avant
undo-done-with = j’ai annulé votre `{ $command }` : { $restored }
undo-restored = retour de { $entry }
undo-removed = retrait de { $entry }
undo-changed = { $name } revient de { $was } à { $value }
undo-entry = { $name } ({ $value })
undo-more = et { $count } de plus
undo-nothing = vous n’avez rien à annuler ici
undo-nothing-more = vous n’avez ici plus rien qui puisse être annulé
undo-overtaken = je ne peux pas annuler votre `{ $command }`, car ce qu’il a modifié l’a encore été depuis
undo-denied = je ne peux pas annuler votre `{ $command }` : { $denial }
undo-goes-on = Un autre `{ $undo }` annule votre modification précédente
