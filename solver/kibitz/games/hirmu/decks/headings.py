"""What headings and cells say, in English, Finnish, German, French, Spanish and Portuguese."""

import re
import unicodedata
from functools import lru_cache

BRACKETS = re.compile(r"[(\[\uff08](.*?)[)\]\uff09]")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """`Código:`, `codigo` and `CODIGO (x)` are one word, as are `superTrunfo` and `super_trunfo`."""
    bare = unicodedata.normalize("NFKD", BRACKETS.sub("", text[:200]).casefold().replace("°", "o"))
    return re.sub(r"[^\w#]|_", "", bare)


class Vocabulary:
    def __init__(self, words: str) -> None:
        self._words = frozenset(map(plain, words.split()))

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(" ".join(self._words | other._words))

    def __contains__(self, text: str) -> bool:
        return plain(text) in self._words


NAME = Vocabulary("name card_name nimi kortin_nimi kartenname nom nombre nome")
# These head the names in one deck, and codes or remarks in another.
THING = Vocabulary(
    "card creature animal dinosaur dino species title model car character hero player athlete"
    " kortti olento eläin dinosaurus laji malli auto hahmo karte tier dinosaurier titel modell bezeichnung figur"
    " carte créature dinosaure espèce titre modèle voiture personnage"
    " carta criatura dinosaurio especie título modelo coche personaje dinossauro carro personagem"
)
CLAN = Vocabulary(
    "clan family group tribe quartet klaani perhe ryhmä heimo kvartetti klan familie gruppe stamm quartett"
    " famille groupe tribu familia grupo cuarteto clã tribo quarteto"
)
# These head clans only where the values repeat.
KIND = Vocabulary(
    "type kind class category team faction suit set series letter tyyppi luokka kategoria joukkue sarja kirjain maa"
    " typ klasse kategorie mannschaft serie buchstabe classe catégorie équipe lettre tipo clase categoría equipo letra"
)
SPECIAL = Vocabulary(
    "special is_special special_card trump super_trump top_trump joker erikois erikoiskortti valtti supervaltti"
    " spezial sonderkarte trumpf supertrumpf spéciale atout super_atout especial triunfo super_triunfo comodín"
    " trunfo super_trunfo coringa"
)
CODE = Vocabulary("code card_code key slug ref koodi tunnus kennung kartencode référence código clave")
NUMBER = Vocabulary(
    "id no nr # index number row card_id card_no card_number num nro numero rivi nummer kartennummer lfd_nr zeile"
    " n° ligne fila índice linha"
)
COPIES = Vocabulary("copies count quantity qty kopiot exemplare exemplaires copias")
REMARK = Vocabulary(
    "note notes remarks comment comments description text fact facts source image picture photo url link diet period"
    " era huomautus kuvaus lähde kuva notiz notizen bemerkung beschreibung quelle bild remarque commentaire"
    " nota notas comentario descripción fuente imagen foto descrição observações fonte imagem"
)
MEASURE = Vocabulary(
    "length height weight size speed top_speed power strength attack defence defense age price year"
    " pituus korkeus paino koko nopeus voima teho ikä hinta vuosi"
    " länge höhe gewicht größe geschwindigkeit tempo kraft leistung stärke alter preis jahr"
    " longueur hauteur poids taille vitesse puissance force prix année"
    " longitud altura peso tamaño velocidad potencia fuerza edad precio año"
    " comprimento tamanho velocidade força idade preço"
)
NOT_NAME, NOT_CLAN = CLAN | REMARK | CODE | NUMBER, REMARK | MEASURE | THING
UNIT = Vocabulary("unit units yksikkö einheit unité unidad unidade")
SUMMARY = Vocabulary(
    "total totals grand_total sum average mean yhteensä summa keskiarvo summe gesamt durchschnitt mittelwert"
    " somme moyenne suma promedio media soma"
)
SUBTOTAL = Vocabulary("subtotal välisumma zwischensumme sous-total")
DEGREE = Vocabulary("low high slow fast small large poor good weak strong rare common hidas nopea langsam")
EXTREME = Vocabulary("min max minimum maximum median")  # One alone may be a card.
SPECIAL_CARD = Vocabulary("asteroid volcano earthquake")
USUAL_ATTRIBUTES = ("length", "weight", "speed")
_YES = "yes y true 1 1.0 x special ✓ ✔ * kyllä tosi ja wahr oui vrai sí si verdadero sim verdadeiro"
_NO = "no n false 0 0.0 ei epätosi nein falsch non faux falso não nao"
YES, NO = frozenset(_YES.split()), frozenset(_NO.split())

_SYMBOLS = re.compile(r"[ _]\(?symbols\)?$|^symbols[ _.]", re.IGNORECASE)


def says_symbols(heading: str) -> bool:
    return bool(_SYMBOLS.search(heading))


def attribute_in(heading: str) -> str:
    """The heading without its unit."""
    name = BRACKETS.sub("", _SYMBOLS.sub("", heading)).strip()
    return name.casefold() if name.casefold() in USUAL_ATTRIBUTES else name or heading


def unit_in(heading: str) -> str:
    return next(filter(None, (inside.strip(" ,;") for inside in BRACKETS.findall(heading))), "")
