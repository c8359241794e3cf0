"""The sounds of a made-up language, and how it spells them."""

import unicodedata
from itertools import accumulate
from random import Random


def _spellings(table: str) -> dict[str, list[str]]:
    """From "ʃ:sh,ch m": each sound with the ways to spell it. A sound that stands alone is spelt as itself."""
    return {item.partition(":")[0]: item.rpartition(":")[2].split(",") for item in table.split()}


def _as_spoken(sounds: str) -> dict[str, list[str]]:
    return {sound: [sound] for sound in sounds.split()}


# The consonants and the vowels of each script, the commoner ones first.
_SOUNDS = {
    "latin": (
        _spellings(
            "t n k:k,c m s l r p b d ɡ:g f:f,ph v:v,w h j:y,j z ʃ:sh,ch,š,x,ş,sz tʃ:ch,č,ç,tx ŋ:ng ɲ:ny,ñ,gn "
            "x:kh,ch ts:ts,tz dʒ:dj,j,dž θ:th kw:qu,kw st tr pl"
        ),
        _spellings("a i e o u:u,u,ou ɛ:è,ä,ai ɔ:ò,å,au aː:aa,á,ā iː:ii,í,ee y:ü,y ə:ë,ă,e ø:ö,ø,eu"),
    ),
    "ipa": (
        _as_spoken("t n k m s l p ʔ ŋ b d ɡ w j h ɾ tʰ kʰ pʰ ɕ ʑ tɕ ts dz ɲ ʂ ʈ ɖ ɣ χ ʁ q ɬ ɓ ɗ kʷ mb nd ŋɡ n̥ β ʃ"),
        _as_spoken("a i u e o ə ɛ ɔ ɯ ɨ ɑ æ ɤ ã ĩ ɔ̃ aː iː a̰ ʊ"),
    ),
    "cyrillic": (
        _spellings(
            "t:т n:н k:к m:м s:с l:л r:р p:п b:б d:д ɡ:г v:в z:з x:х ʃ:ш ʒ:ж tʃ:ч ts:ц f:ф lʲ:ль st:ст pr:пр "
            "q:къ,қ ŋ:нг,ң"
        ),
        _spellings("a:а i:и,и,і e:е o:о u:у ɨ:ы ja:я ju:ю ɛ:э ø:ө,ё y:ү aː:аа"),
    ),
    "greek": (
        _spellings("t:τ n:ν k:κ m:μ s:σ l:λ r:ρ p:π v:β ð:δ ɣ:γ f:φ θ:θ x:χ z:ζ ks:ξ ps:ψ st:στ tr:τρ b:μπ"),
        _spellings("a:α i:ι,η e:ε o:ο u:ου y:υ ɔ:ω ɛ:αι iː:ει"),
    ),
    "han": (
        _as_spoken("d sh j l zh x b g m h t y ch q f n w z s k p r c"),
        _as_spoken("i u a e an ao ang ong ai en ing ou eng ian ei uo"),
    ),
}
SCRIPTS = tuple(_SOUNDS)
_TONES = (("˥", "˧", "˩", "˧˥", "˥˩"), ("⁵⁵", "³³", "²¹", "³⁵"), ("\u0301", "\u0300", "\u0304", "", "\u0302"), ("",))
_PINYIN_TONES = ("\u0304", "\u0301", "\u030c", "\u0300")
# The commonest 3,755 characters of GB 2312, which every Chinese font has.
_CHARACTERS = b"".join(bytes((0xB0 + n // 94, 0xA1 + n % 94)) for n in range(3755)).decode("gb2312")


def zipf(count: int, offset: float = 2) -> list[float]:
    """Cumulative weights that fall with rank."""
    return list(accumulate(1 / (rank + offset) for rank in range(count)))


class Phonology:
    """A stock of syllables, each with its spelling and its sound, from which words are coined."""

    def __init__(self, random: Random, script: str) -> None:
        self._random, self._script = random, script
        consonants, vowels = _SOUNDS[script]
        onsets, nuclei = self._inventory(consonants, 9), self._inventory(vowels, 5)
        codas = [] if script == "han" else random.sample(onsets[:9], random.randint(1, 6))
        closed = random.uniform(0.05, 0.5) if codas else 0
        tones = {"han": _PINYIN_TONES, "ipa": random.choice(_TONES)}.get(script, ("",))
        self._stress = None if len(tones) > 1 else random.choice((0, -1, -2, None))
        self._joint = "" if script == "han" else random.choice(("", "", "."))
        count = 1200 if script == "han" else 500
        characters = random.sample(_CHARACTERS, count) if script == "han" else None
        self._syllables: list[tuple[str, str]] = []
        for place in range(count):
            onset = ("", "") if random.random() < 0.08 else onsets[int(len(onsets) * random.random() ** 1.5)]
            nucleus = nuclei[int(len(nuclei) * random.random() ** 1.7)]
            coda = random.choice(codas) if random.random() < closed else ("", "")
            tone = random.choice(tones)
            spelling, sound = (_syllable(*parts, tone) for parts in zip(onset, nucleus, coda, strict=True))
            self._syllables.append((characters[place] if characters else spelling, sound))
        self._weights = zipf(count, 30)

    def _inventory(self, sounds: dict[str, list[str]], basic: int) -> list[tuple[str, str]]:
        kept = [sound for rank, sound in enumerate(sounds) if rank < basic or self._random.random() < 0.5]
        return [(self._random.choice(sounds[sound]), sound) for sound in kept]

    def words(self, count: int, lengths: tuple[int, ...]) -> dict[str, str]:
        """Distinct spellings with their pronunciations. Each has a number of syllables drawn from `lengths`."""
        words: dict[str, str] = {}
        while len(words) < count:
            length = self._random.choice(lengths)
            syllables = self._random.choices(self._syllables, cum_weights=self._weights, k=length)
            spelling = "".join([letters for letters, _ in syllables])
            sounds = [sound for _, sound in syllables]
            if self._stress is not None and length > 1:
                sounds[self._stress] = "ˈ" + sounds[self._stress]
            if self._script == "greek" and spelling.endswith("σ"):
                spelling = spelling[:-1] + "ς"
            words[spelling] = self._joint.join(sounds).replace(".ˈ", "ˈ")
        return words


def _syllable(onset: str, nucleus: str, coda: str, tone: str) -> str:
    if tone and unicodedata.combining(tone[0]):
        place = 2 if nucleus.startswith(("ia", "uo")) else 1
        return unicodedata.normalize("NFC", onset + nucleus[:place] + tone + nucleus[place:] + coda)
    return onset + nucleus + coda + tone
