"""Words that espeak-ng gets wrong, spelt as they sound. Piper pronounces by the same rules."""

import re

_RESPELT = {
    "nb": {
        "begge": "bægge",
        "bordet": "bore",
        "box": "båkks",
        "brettet": "brette",
        "den": "denn",
        "elleve": "ellve",
        "er": "ær",
        "fortsett": "fårtsett",
        "igjen": "i jenn",
        "kameraet": "kamera",
        "kort": "kårrt",
        "med": "me",
        "meg": "mei",
        "menyen": "me nyen",
        "minutt": "mi nutt",
        "minutter": "mi nutter",
        "og": "å",
        "ok": "å kå",
        "om": "åmm",
        "oransje": "o rannsj",
        "over": "åver",
        "poeng": "po eng",
        "seg": "sei",
        "shut": "sjøtt",
        "som": "såmm",
        "spillet": "spille",
        "the": "dø",
        "ti": "thi",
        "til": "till",
        "tilbake": "till bake",
        "tjuefem": "kjue femm",
        "toer": "to-er",
        "tolv": "tåll",
        "velkommen": "vell kåmmen",
    }
}


def respelt(text: str, language: str) -> str:
    words = _RESPELT.get(language, {})
    text = text.replace("[", " ")  # [[ would begin phonemes
    return re.sub(r"\w+", lambda word: words.get(word[0].lower(), word[0]), text)
