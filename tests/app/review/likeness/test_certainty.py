import pytest

from app.review.likeness import stated_certainty
from store.vocabulary import Certainty

WORDINGS = {
    Certainty.PROPOSED: [
        "A budget ceiling of 5,000 USD is proposed",
        "The proposed budget is 5,000 USD",
        "The proposed budget hasn't been approved",
        "The proposed budget must be approved by Tom",
        "The launch is tentatively on Friday",
        "Der er foreslået et loft på 5.000 kr.",
        "Zaproponowano budżet 5000 zł",
    ],
    Certainty.CONSIDERED: [
        "We considered Survey B",
        "Survey B was considered",
        "Survey B is being considered",
        "Mira is thinking about moving",
        "Vi overvejer at flytte",
        "Rozważamy przeprowadzkę",
    ],
    Certainty.UNVERIFIED: [
        "Mira reportedly left Acme",
        "The launch might slip",
        "The launch may slip",
        "The figure is not yet verified",
        "The figure hasn't been verified",
        "Probably allergic to nuts",
        "Mira bor måske i Aarhus",
        "Mira podobno mieszka w Krakowie",
    ],
    None: [
        "The proposed budget was approved",
        "Tom approved the proposed budget",
        "The proposal is due in May",
        "the proposal is due in may",
        "The proposal is due 3 may",
        "May likes tea",
        "Mira is considered the expert",
        "Mira was considered the expert",
        "We never considered Survey B",
        "We considered Survey B but chose Survey A",
        "The figure is verified",
        "米拉住在北京",
        "",
    ],
}


@pytest.mark.parametrize(
    ("text", "certainty"), [(text, kind) for kind, texts in WORDINGS.items() for text in texts]
)
def test_the_wording_gives_the_certainty(text, certainty):
    assert stated_certainty(text) is certainty
