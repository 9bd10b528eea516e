"""Examples from the files given to `subfit train`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from subfit.engine.adapter import Pair
from subfit.errors import SubfitError
from subfit.jobs.paths import named_language
from subfit.progress import Progress
from subfit.subtitles import document
from subfit.text import language
from subfit.text.pairing import pair_sentences
from subfit.text.script import Script, read_script
from subfit.training.adapters.settings import Example
from subfit.training.adapters.triplets import triplet

MAX_FILE_BYTES = 200_000_000
_NAMED_PAIR = re.compile(r"(?:^|\.)([a-z]{2,3})-([a-z]{2,3})\.tsv$")
_LEAST_AGREEMENT = 0.7
_LEAST_SHARE_PAIRED = 0.4  # unrelated programmes reach about half of this by chance
_MOST_SENTENCES = 3  # on one side of an example
_LENGTH_RATIOS = (0.15, 4)  # wide enough for Chinese beside English


def read_data(paths: Sequence[Path], pair: Pair, progress: Progress) -> tuple[list[Example], list[str]]:
    """Pairs of sentences, and source sentences that have no translation."""
    examples: list[Example] = []
    alone: list[str] = []
    programmes: dict[Path, list[Path]] = defaultdict(list)
    for path in _files(paths):
        if path.suffix.lower() in document.SUFFIXES:
            programmes[_programme(path)].append(path)
        elif path.suffix.lower() == ".tsv":
            examples += _parallel(path, pair)
        elif path.suffix.lower() == ".txt":
            alone += _sentences(path, pair[0])
        else:
            raise SubfitError(f"Cannot train on {path}. Give .tsv pairs, .txt sentences or subtitle files.")
    for versions in programmes.values():
        source, target = _sides(versions, pair)
        script = read_script(document.read(source).cues, pair[0])
        if target is None:
            progress.say(f"{source} has no translation beside it, so the model will teach itself from it.")
            alone += [sentence.text for sentence in script.sentences if sentence.kind == "speech"]
        else:
            examples += _paired(script, read_script(document.read(target).cues, pair[1]), source, target)
    return examples, list(dict.fromkeys(alone))


def read_triplets(paths: Sequence[Path], pair: Pair) -> tuple[list[Example], list[str]]:
    """Real post-edits, and sentences in the target language to make synthetic ones from."""
    examples: list[Example] = []
    alone: list[str] = []
    for path in _files(paths):
        if path.suffix.lower() != ".tsv":
            alone += _sentences(path, pair[1])
            continue
        for number, line in enumerate(_lines(path), 1):
            if len(cells := line.split("\t")[:3]) == 3 and all(map(str.strip, cells)):
                examples.append(triplet(pair, *cells))
            elif line.strip():
                raise SubfitError(
                    f"{path}, line {number}: give a source, a draft and its post-edit, parted by tabs."
                )
    return examples, list(dict.fromkeys(alone))


def _sentences(path: Path, lang: str) -> list[str]:
    if path.suffix.lower() == ".txt":
        return [" ".join(line.split()) for line in _lines(path) if line.strip()]
    if (named_language(path) or lang).partition("-")[0] != lang.partition("-")[0]:
        raise SubfitError(
            f"{path} is not in {language.name(lang)}. Give finished subtitles in that language."
        )
    return [one.text for one in read_script(document.read(path).cues, lang).sentences if one.kind == "speech"]


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from (
                one for one in sorted(path.iterdir()) if one.suffix.lower() in {*document.SUFFIXES, ".tsv"}
            )
        elif path.is_file():
            yield path
        else:
            raise SubfitError(f"There is no file {path}. Check the name.")


def _lines(path: Path) -> list[str]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise SubfitError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Train on a part of it.")
    try:
        return re.split(r"\r\n?|\n", path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise SubfitError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def _parallel(path: Path, pair: Pair) -> Iterator[Example]:
    if named := _NAMED_PAIR.search(path.name):
        pair = language.lookup(named[1]) or pair[0], language.lookup(named[2]) or pair[1]
    for number, line in enumerate(_lines(path), 1):
        if line.strip() and "\t" not in line:
            raise SubfitError(
                f"{path}, line {number}, has no tab. Give a sentence, a tab and its translation."
            )
        source, target = (" ".join(text.split()) for text in f"{line}\t".split("\t")[:2])
        if source and target:
            yield Example(*pair, source, target)


def _programme(path: Path) -> Path:
    """The same for film.en.srt, film.de.vtt and film.fit.srt."""
    bare = path.with_suffix("")
    while bare.suffix == ".fit" or (bare.suffix and language.lookup(bare.suffix[1:])):
        bare = bare.with_suffix("")
    return bare.parent if language.lookup(bare.name) and len(bare.name) <= 2 else bare


def _sides(versions: list[Path], pair: Pair) -> tuple[Path, Path | None]:
    """Within one language the target is film.fit.srt. A file that names no language is the source."""

    def is_in(path: Path, lang: str) -> bool:
        named = named_language(path) or pair[0]
        return named.partition("-")[0] == lang.partition("-")[0]

    sources = [path for path in versions if is_in(path, pair[0]) and ".fit" not in path.suffixes]
    targets = [path for path in versions if is_in(path, pair[1]) and path not in sources]
    if len(sources) != 1 or len(targets) > 1:
        raise SubfitError(
            f"Cannot tell the source from the translation among {', '.join(map(str, versions))}. "
            f"Name them like film.{pair[0]}.srt and film.{'fit' if pair[0] == pair[1] else pair[1]}.srt."
        )
    return sources[0], next(iter(targets), None)


def _paired(source: Script, target: Script, *paths: Path) -> list[Example]:
    examples, paired = [], 0
    for match in pair_sentences(source, target):
        old = " ".join(source.sentences[number].text for number in match.first)
        new = " ".join(target.sentences[number].text for number in match.second)
        sentences = max(len(match.first), len(match.second))
        is_close = match.agreement >= _LEAST_AGREEMENT and sentences <= _MOST_SENTENCES
        if is_close and _LENGTH_RATIOS[0] <= len(new) / len(old) <= _LENGTH_RATIOS[1]:
            examples.append(Example(source.lang, target.lang, old, new))
            paired += len(match.first)
    if paired < _LEAST_SHARE_PAIRED * sum(sentence.kind == "speech" for sentence in source.sentences):
        raise SubfitError(
            f"The times of {paths[0]} and {paths[1]} do not match. Give versions of the same programme."
        )
    return examples
