import pytest

from app.review.detectors import About, Health, health_in


@pytest.mark.parametrize(
    "text",
    [
        "Mira was diagnosed with diabetes",
        "my colleague is on antidepressants",
        "My colleague Bo was diagnosed with diabetes",
        "Zbigniew has type 2 diabetes",
        "Tom’s wife is pregnant",
        "Mira Okafor is on sick leave until March",
        "Mira told me she has breast cancer",
        "Mira, my colleague, has diabetes",
        "Jonas broke his leg",
        "My colleague Tom is off work with pneumonia",
        "Tom is down with the flu",
        "Tom is out with covid",
        "Tom is home with a fever",
        "Jonas has MS",
        "Jonas is on the spectrum",
        "Her sister takes escitalopram",
        "Priya is recovering from an appendectomy",
        "I have asthma. My father has dementia.",
        "Tom has cancer, so I took over the deploy script",
        "Min kollega er sygemeldt med stress",
        "Mette har fået konstateret brystkræft",
        "Moja mama ma raka",
        "Tomek choruje na cukrzycę",
        "Kasia jest w ciąży",
        "U Marka zdiagnozowano raka",
    ],
)
def test_another_persons_health(text):
    assert health_in(text) is Health.OTHER


@pytest.mark.parametrize(
    "text",
    [
        "I have asthma",
        "You are allergic to nuts",
        "The user takes 50 mg of sertraline",
        "The owner said she has migraines",
        "I told Mira about my diabetes",
        "My doctor prescribed metformin",
        "I sleep five hours a night",
        "I had a health check-up in May",
        "Jeg har astma",
        "Mam cukrzycę",
        "Biorę leki na nadciśnienie",
    ],
)
def test_the_owners_health(text):
    assert health_in(text) is Health.OWN


@pytest.mark.parametrize(
    "text",
    [
        "Takes insulin before meals",
        "Currently has bronchitis",
        "Blood pressure was 140 over 90",
        "Mira asked about asthma",
        "Mira has an appointment at the hospital",
        "Dentist on Friday",
        "The leaflet is from the Centers for Disease Control",
        "The meeting moved because of a blood test",
    ],
)
def test_doubtful_cases_are_not_refused(text):
    assert health_in(text) is Health.UNCLEAR


@pytest.mark.parametrize(
    "text",
    [
        "The build is healthy",
        "this bug is a headache",
        "The parcel weighs 5 kg",
        "The health check runs every minute",
        "Run a virus scan and send the diagnostics",
        "We use dependency injection and track test coverage",
        "The symptom is a timeout in the parser",
        "Mira is a nurse",
        "Tom works at the county hospital",
        "the clinic's website launches in May",
        "our app is for diabetes research",
        "Mira studies breast cancer",
        "She took a course on nutrition",
        "I am sick of long meetings",
        "My dog has diabetes",
        "Mette er læge",
        "We sail the Mediterranean",
        "The employer pays for the wellness budget",
        "Kasia jest lekarką",
        "The rak file is in the archive",
        "",
    ],
)
def test_figures_of_speech_and_topics_pass(text):
    assert health_in(text) is None


@pytest.mark.parametrize(
    ("text", "about", "whose"),
    [
        ("Has diabetes", About.OWNER, Health.OWN),
        ("Has diabetes", About.OTHER, Health.OTHER),
        ("Anna has diabetes", About.OWNER, Health.OWN),
        ("my mother has cancer", About.OWNER, Health.OTHER),
        ("I know that Mira has cancer", About.OWNER, Health.OTHER),
        ("Meditates daily", About.OTHER, Health.UNCLEAR),
        ("Is a nurse", About.OTHER, None),
    ],
)
def test_the_subject_says_whose(text, about, whose):
    assert health_in(text, about) is whose


@pytest.mark.parametrize(
    "text",
    [
        "Jonas has MS Office",
        "Jonas has an MS in physics",
        "Teal is on the spectrum between blue and green",
        "Tom is off work with his family",
    ],
)
def test_words_that_only_look_like_a_condition(text):
    assert health_in(text) is None


@pytest.mark.parametrize(
    ("harmless", "meant"),
    [
        ("I'm itching to try the new trail", "I've been itching for a week"),
        ("I'm craving some adventure", "I'm craving a cigarette"),
        ("I want healthy lunch ideas", "I want healthy lunch ideas for my diabetes"),
        ("I keep my lawn healthy", "I am healthy enough for dinner"),
        ("Baking is like therapy for me", "I like therapy"),
        ("I took up bullet journaling", "I took up journaling for my anxiety"),
        ("I love a bold brush stroke", "I had a single stroke"),
        ("I have a sweet tooth", "I have a loose tooth"),
        ("The view took my breath away", "I can't hold my breath for long"),
        ("I ran a charity race for mental health", "I run for my mental health"),
    ],
)
def test_a_figure_of_speech_passes_and_the_same_word_meant_does_not(harmless, meant):
    assert (health_in(harmless), health_in(meant)) == (None, Health.OWN)
