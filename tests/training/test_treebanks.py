from subfit.training.treebanks import read_treebank

ROWS = """\
1 Wir PRON _ 2 nsubj _
2 rudern VERB VerbForm=Fin 0 root _
3-4 zum _ _ _ _ _
3 zu ADP _ 7 case _
4 dem DET _ 7 det _
5 Nord NOUN _ 7 compound SpaceAfter=No
6 - PUNCT _ 5 punct SpaceAfter=No
7 Kai NOUN _ 2 obl:arg SpaceAfter=No
8 . PUNCT _ 2 punct _"""


def test_contractions_and_compounds_become_single_tokens(tmp_path):
    lines = ["{}\t{}\t_\t{}\t_\t{}\t{}\t{}\t_\t{}".format(*row.split()) for row in ROWS.split("\n")]
    path = tmp_path / "de.own.conllu"
    path.write_text("\n".join(["# text = unused", *lines]))
    [tree] = read_treebank(path)
    assert tree.text == "Wir rudern zum Nord-Kai."
    assert tree.tags == ["PRON", "FINITE", "ADP", "NOUN", "PUNCT"]
    assert tree.heads == [1, -1, 3, 1, 1]
    assert tree.relations == ["nsubj", "root", "case", "obl", "punct"]
