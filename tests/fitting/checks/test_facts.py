from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.fitting.checks import Facts
from subfit.fitting.results import Flag

LISTS = files("subfit.fitting.checks").joinpath("lists")
LISTED = sorted(path.name[:2] for path in LISTS.iterdir() if path.name[2:] == ".toml")

# Languages | source | text | the kinds of flag expected
CASES = """
en en | I do not trust the pilot. | I trust the pilot. | negation
en en | I trust the pilot. | I don't trust the pilot. | negation
en en | I never said she wasn't kind. | I never said she was kind. | negation
en en | It is not, not my boat. | It isn't my boat. |
en en | No, the boat is mine. | The boat is mine. |
en en | We were not able to land. | We were unable to land. |
en en | It's not only cheap but fast. | It's cheap and fast. |
en en | You like it, don't you? | You like it. |
en en | He left without his coat. | He left. | negation
fr fr | Je ne vois pas le port. | Je vois pas le port. |
fr fr | Je ne vois plus le port. | Je vois le port. | negation
es es | No, no vi a nadie allí. | No vi a nadie. |
zh zh | 我不喜欢这条船。 | 我喜欢这条船。 | negation
en de | We were unable to land. | Wir konnten nicht landen. |
en de | We can't land here. | Wir können hier landen. | negation
en de | No, we can land here. | Nein, wir können hier nicht landen. | negation
en fr | I saw nobody there. | Je n'y ai vu personne. |
en es | I never tell anyone anything. | Nunca le digo nada a nadie. |
en ru | Nobody saw the boat. | Никто не видел лодку. |
en fi | We can't land here. | Emme voi laskeutua tänne. |
en en | We hired twenty-five cooks. | We hired 25 cooks. |
en en | We hired twenty-five cooks. | We hired twenty cooks. | number
en en | We hired cooks. | We hired 3 cooks. | number
en en | It cost 3 million dollars. | It cost 3 dollars. | number
en en | It cost 3 million dollars. | It cost $3 million. |
en en | We walked nine miles today. | We walked nine today. | number
en en | It rose from 5 percent to 9 per cent. | It rose from 5 to 9%. |
en en | The red one is mine. | The red is mine. |
en de | It weighs 1,284.50 grams. | Es wiegt 1.284,50 Gramm. |
en fr | It weighs 1,284.50 grams. | Il pèse 1 284,50 grammes. |
en de | They owe two billion. | Sie schulden 2 Milliarden. |
en de | They owe two billion. | Sie schulden zwei Billionen. | number
en de | They owe 4 million euros. | Sie schulden 4 Mio. Euro. |
en de | We sail at 5 p.m. today. | Wir segeln heute um 17 Uhr. |
en de | I loved the 1990s. | Ich liebte die 90er. |
en de | It is her third boat. | Es ist ihr viertes Boot. | number
en de | We sold 342 boats. | Wir verkauften dreihundertzweiundvierzig Boote. |
en fr | We sold ninety-seven boats. | On a vendu quatre-vingt-dix-sept bateaux. |
en es | We sold 2,300 boats. | Vendimos dos mil trescientos barcos. |
en de | We walked ten miles. | Wir gingen 16 Kilometer. |
en de | It took three weeks. | Es dauerte drei Tage. | number
en zh | We sold 30,000 boats. | 我们卖了3万条船。 |
en zh | We sold 35 boats. | 我们卖了36条船。 | number
en en | I met Ada Brandt at noon. | I met Brandt at noon. |
en en | I met Ada Brandt at noon. | I met her at noon. | name
en en | I met Mr. Brandt and Mr. Olsen. | I met Mr. Olsen. | name
en en | I called Ada, and then Ada came. | I called Ada, and she came. |
en en | Suddenly the rope broke. | The rope broke. |
en en | He flew to the United Kingdom. | He flew to the UK. |
en de | I met Ada Brandt. | Ich traf Ada Keller. | name
en de | I met Olsen there. | Ich traf dort Olson. | name
en de | That is Olsen's boat. | Das ist Olsens Boot. |
en fr | We reach Germany on Monday. | Nous arrivons lundi en Allemagne. |
en fr | We reach Germany on Monday. | Nous arrivons lundi en Espagne. | name
en de | She joined the Red Cross. | Sie ging zum Roten Kreuz. |
en ru | I met Olsen there. | Я встретил там Ольсена. |
en en | We sail if it clears. | We sail. | condition
en de | We sail if it clears. | Wir segeln, wenn es aufklart. |
en de | We sail if it clears. | Wir segeln, es klart auf. | condition
en en | It is probably broken. | It is broken. | hedge
en en | Perhaps it is broken. | Maybe it's broken. |
en en | I think it's just kind of broken. | It's broken. |
en en | It takes at least 4 days. | It takes up to 4 days. | hedge
en en | It takes more than 4 days. | It takes over 4 days. |
en en | Only adults may enter. | Adults may enter. | hedge
en de | He almost drowned. | Er ist ertrunken. | hedge
en de | Is the boat ready? | Das Boot ist fertig. | question
en ja | Is the boat ready? | 船の準備はできましたか。 |
en de | The boat is ready. | Das Boot ist fertig, ist fertig, ist fertig. | loop
en de | Row, row, row! | Rudern, rudern, rudern! |
en de | The boat is ready to sail. | The boat is ready to sail. | untranslated
en de | Ada Brandt! | Ada Brandt! |
en de | The old boat was ready long before the crew was. | Das Boot. | omission
en zh | The old boat was ready long before the crew was. | 旧船早就准备好了。 |
en de | The boat is ready. | … | omission
en en | We rowed to the island. | We rowed to the. | cut-off
en en | We rowed to the island. | We rowed to. | cut-off
en en | What is it made of, exactly? | What is it made of? |
de en | Womit spielst du? | What are you playing with? |
en de | She is coming along. | Sie kommt mit. |
en de | We rowed to the island. | Wir ruderten zur. | cut-off
en en | He said "row and keep rowing". | He said "row. | cut-off
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_flags(case):
    languages, source, text, kinds = (field.strip() for field in case.split("|"))
    source_lang, lang = languages.split()
    assert [flag.kind for flag in Facts(source, source_lang).faults(text, lang)] == kinds.split()


def test_reasons_name_the_word():
    assert Facts("I never owed Olsen 40 euros.", "en").faults("I owed him 14 euros.", "en") == (
        Flag("negation", 'The negation "never" is lost.'),
        Flag("number", 'The number "40" became "14".'),
        Flag("name", 'The name "Olsen" is lost or changed.'),
    )


def test_german_names_come_from_the_parser():
    facts = Facts("Wir segeln mit Olsen durch den Sturm.", "de", ["Olsen", "mit"])
    assert facts.faults("Wir segeln mit Olsen.", "de") == ()
    assert [flag.kind for flag in facts.faults("Wir segeln durch den Sturm.", "de")] == ["name"]


TRICKY = 'no not ne pas if only 0 zero 1,5 000 5:30 half two million of Ada the . , ? ( " 不'
WORDS = st.sampled_from(TRICKY.split())
TEXTS = st.text(max_size=40) | st.lists(WORDS, max_size=12).map(" ".join)
LANGUAGES = st.sampled_from([*LISTED, "fi"])


@given(TEXTS, LANGUAGES)
def test_an_unchanged_text_has_no_fault(text, lang):
    assert Facts(text, lang, text.split()).faults(text, lang) == ()


@given(TEXTS, LANGUAGES, TEXTS, LANGUAGES)
def test_any_pair_gets_each_kind_at_most_once(source, source_lang, text, lang):
    kinds = [flag.kind for flag in Facts(source, source_lang).faults(text, lang)]
    assert len(kinds) == len(set(kinds))


@pytest.mark.parametrize(
    ("source", "text", "lang", "kind"),
    [
        ("It is not only a boat but a home.", "It is not only a boat.", "en", "negation"),
        ("It is not only a boat but a home.", "Es ist nicht nur ein Boot.", "de", "negation"),
        ("It is not just a boat.", "It is a boat.", "en", "negation"),
        ("We didn't just row.", "We didn't row.", "en", "negation"),
        ("It is not only a boat but a home.", "It is a boat and a home.", "en", None),
        ("Aboard.", "- (EN) An Bord.", "de", "invented"),
    ],
)
def test_halves_of_a_pair_and_invented_markers(source, text, lang, kind):
    assert [flag.kind for flag in Facts(source, "en").faults(text, lang)] == ([kind] if kind else [])


def test_a_translated_name_is_named():
    assert Facts("Come here, Baker.", "en").lost_names("Komm her, Bäckersmann.", "de") == ["Baker"]
