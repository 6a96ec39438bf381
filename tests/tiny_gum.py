"""A corpus of one document in GUM's layout."""

TREE = """( Root (span 1 3)
  ( Nucleus (span 1 2) (rel2par span)
    ( Satellite (leaf 1) (rel2par adversative-concession) (text _!Though late ( again ) ,_!) )
    ( Nucleus (leaf 2) (rel2par span) (text _!we did n't stop ._!) )
  )
  ( Satellite (leaf 3) (rel2par evaluation-comment) (text _!Good ._!) )
)
"""
SENTENCES = {
    "Though late (again), we didn't stop.": "*Though late ( again ) , *we did n't stop .",
    "Good.": "*Good .",
}


def write_gum(folder):
    blocks = []
    for raw, words in SENTENCES.items():
        rows = ["# newpar", f"# text = {raw}"]
        for number, word in enumerate(words.split(), start=1):
            if word == "did":
                rows.append("\t".join([f"{number}-{number + 1}", "didn't", *"________"]))
            notes = "Discourse=x" if word[0] == "*" else "_"
            rows.append(f"{number}\t{word.lstrip('*')}\t_\t_\tNN\t_\t0\tdep\t_\t{notes}")
        blocks.append("\n".join(rows))
    files = {
        "splits.md": "## dev\n\n  * GUM_absent\n\n## test\n\n  * GUM_one\n  * GUM_absent\n",
        "dep/GUM_one.conllu": "\n\n".join(blocks) + "\n\n",
        "rst/lisp_binary/GUM_one.dis": TREE,
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder
