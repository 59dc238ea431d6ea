"""The words and sentences of the realistic memories. In each list the commonest come first."""


def _words(text):
    return [word.replace("_", " ") for word in text.split()]


FIRST_NAMES = _words("""
    Anna Tomas Priya Daniel Mei Omar Sofia Lukas Amara Kenji Elena Rafael Noor Henrik Chloe Mateo
    Ingrid Samir Lucia Felix Aisha Viktor Hana Diego Freya Tariq Marta Jonas Leila Pavel Nadia Emil
    Yuki Andre Zofia Kwame Irene Bruno Selin Arjun Greta Hugo Farah Niall Bianca Oskar Imani Ravi
    Clara Stefan Lina Marco Esther Idris Paula Anders Keiko Joel Miriam Cyrus Alba Dmitri Tessa
    Kofi Renata Ewan Sana Gustav Carmen Tobias Nina Yusuf Helga Pedro Anika Conor Vera Milan Dalia
""")
NOUNS = _words("""
    report meeting budget release review plan invoice design contract schedule dashboard test
    proposal roadmap database deployment migration workshop newsletter survey forecast backlog
    website presentation audit campaign prototype checklist training order shipment catalogue
    pipeline server backup account licence policy handbook agenda estimate interview launch demo
    summary template spreadsheet archive index gateway cache queue portal form brochure logo video
    podcast article translation glossary tutorial manual diagram map inventory warehouse delivery
    refund subscription discount payroll timesheet expense receipt ledger statement grant tender
    lease permit inspection warranty repair upgrade rollout pilot trial experiment benchmark metric
    alert incident ticket patch branch library framework plugin widget layout palette font icon
    banner poster leaflet label package sample batch recipe menu venue booking itinerary conference
    seminar webinar retreat ceremony exhibition festival concert rehearsal script storyboard
    photograph portfolio chapter manuscript index_card syllabus lesson quiz certificate scholarship
    donation fundraiser petition ballot charter memo briefing bulletin announcement invitation
    questionnaire transcript recording playlist sensor battery router printer scanner laptop tablet
    camera monitor keyboard cable antenna turbine pump valve boiler generator forklift container
    pallet crate trailer van bicycle ferry bridge tunnel roof staircase kitchen garden greenhouse
    orchard fence courtyard lobby studio laboratory kiosk showroom canteen basement balcony elevator
    blueprint scaffold foundation pavement signpost timetable voucher coupon tariff quota royalty
    dividend mortgage pension premium rebate surcharge deposit instalment appraisal valuation merger
    franchise trademark patent clause appendix footnote preface headline caption slogan mascot
    compiler parser scheduler firewall proxy cluster snapshot replica schema endpoint webhook
    sandbox emulator installer changelog wireframe mockup sitemap carousel tooltip sidebar checkout
    basket wishlist leaderboard forum mailbox calendar reminder notebook whiteboard projector
""")
TOPICS = _words("""
    sales customer marketing product billing support security finance hiring design travel supplier
    partner board research mobile search payment onboarding pricing compliance shipping analytics
    staff office training legal quality retail export brand press volunteer member student visitor
    tenant investor donor community network storage energy water transport safety privacy tax
    insurance procurement maintenance catering packaging recycling heating lighting parking signage
    translation accessibility loyalty referral renewal returns wholesale logistics customs freight
    harbour museum school theatre bakery brewery vineyard dairy timber textile ceramics furniture
    solar coastal rural winter summer spring autumn weekend evening regional national overseas
    editorial audio graphics firmware hardware cloud desktop browser email telephone reception
""")
ADJECTIVES = _words("""
    new weekly short final monthly shared quarterly detailed simple annual internal public current
    revised early small large formal draft main old clear brief visual printed digital manual
    automatic local remote urgent optional temporary permanent standard custom basic advanced quiet
    bright compact modular portable durable flexible strict informal bilingual interactive seasonal
    provisional combined separate spare secondary original experimental lightweight plain colourful
    concise thorough cautious ambitious affordable reusable searchable numbered illustrated signed
""")
# As they are said of a plan, and of the past.
VERBS = [
    tuple(pair.split("/"))
    for pair in _words("""
    review/reviewed update/updated send/sent finish/finished check/checked approve/approved
    prepare/prepared share/shared move/moved test/tested publish/published rewrite/rewrote
    present/presented order/ordered replace/replaced simplify/simplified merge/merged split/split
    translate/translated archive/archived sign/signed extend/extended shorten/shortened fix/fixed
    rebuild/rebuilt measure/measured compare/compared schedule/scheduled postpone/postponed
    cancel/cancelled renew/renewed print/printed record/recorded outsource/outsourced price/priced
    automate/automated document/documented redesign/redesigned inspect/inspected audit/audited
    rename/renamed restore/restored upgrade/upgraded sketch/sketched proofread/proofread
    negotiate/negotiated fund/funded promote/promoted relocate/relocated catalogue/catalogued
    """)
]
ROLES = _words("""
    project_manager engineer designer analyst account_manager editor consultant team_lead buyer
    accountant researcher coordinator architect recruiter translator technician producer planner
    solicitor photographer curator surveyor librarian electrician copywriter treasurer illustrator
""")
PASTIMES = _words("""
    running cycling cooking chess hiking gardening photography sailing pottery climbing baking
    tennis birdwatching knitting rowing painting woodwork jazz_piano salsa astronomy fencing
    calligraphy beekeeping kayaking origami archery badminton choir_singing skating geocaching
""")
FOODS = _words("""
    coffee green_tea pizza noodles sushi curry salad soup tapas dumplings pancakes falafel risotto
    lemonade porridge tacos paella ramen goulash waffles hummus espresso flatbread gnocchi
""")
CHANNELS = _words("email chat phone video_call text_message letter voice_note")
DAYS = _words("Monday Friday Tuesday Thursday Wednesday Saturday")
MONTHS = _words("""
    March September June October January April November February May July December August
""")
REASONS = [
    *("it is cheaper to run", "the old one was too slow", "customers kept asking for it"),
    *("the team already knows it", "it works offline", "the supplier raised its prices"),
    *("the auditors asked for it", "it saves a day each month", "nobody used the last one"),
    *("the contract ends this year", "it is easier to maintain", "the trial went well"),
    *("space is running out", "it needs less training", "the deadline moved forward"),
]
ENDINGS = [
    *("before the {topic2} {noun2}", "for the {adjective2} {noun2}", "at the {place} office"),
    *("with help from {other}", "as agreed in {month}", "because {reason}"),
    *("together with the {topic2} team", "ahead of the {product2} {noun2}"),
    "so that {other} can {verb2} the {topic2} {noun2} in time",
    "although the {adjective2} {noun2} from {place} still has to be {verbed2} by the {role}",
]
EXCEPTIONS = [
    *("Not for the {topic2} {noun2}", "Except on {day}s", "Unless {other} asks otherwise"),
    *("Not while the {place} office is closed", "Except during the {month} {noun2}"),
]

# Each is a statement, a question that it answers, and perhaps an attribute with its value.
# All name {topic} {noun}, by which a search for keywords finds them.
PATTERNS = {
    "fact": [
        ("{name} is responsible for the {topic} {noun} in {place}", "Who looks after the {it}?"),
        ("The {topic} {noun} for {project} runs on {product}", "What does the {it} run on?"),
        (
            "The {adjective} {topic} {noun} costs {amount} euros a month",
            "How much does the {it} cost?",
            ("monthly cost of the {adjective} {it}", "{amount} euros"),
        ),
        (
            "The {product} {topic} {noun} is due on {date}",
            "When is the {product} {it} due?",
            ("{product} {it} deadline", "{date}"),
        ),
        ("{name} works as {a_role} on the {topic} {noun}", "What is {name}'s job?"),
        ("{name} keeps the {adjective} {topic} {noun} in {product}", "Where is the {it} kept?"),
        (
            "{product} version {version} added {an_adjective} {topic} {noun}",
            "Which version of {product} added the {it}?",
        ),
        (
            "{name} took up {pastime} in {place} after the {topic} {noun}",
            "What hobby does {name} have?",
        ),
        (
            "About {number} people in {place} rely on the {topic} {noun} every {day}",
            "How many people use the {it}?",
        ),
    ],
    "preference": [
        ("{name} prefers {an_adjective} {topic} {noun}", "How does {name} like the {it}?"),
        (
            "{name} likes to hear about the {topic} {noun} by {channel} on {day}s",
            "How should I tell {name} about the {it}?",
        ),
        (
            "{name} would rather {verb} the {topic} {noun} in {product} than in {product2}",
            "Which tool does {name} want for the {it}?",
        ),
        (
            "{name} usually orders {food} when the {topic} {noun} is discussed in {place}",
            "What does {name} like to eat or drink?",
        ),
        (
            "{name} wants every {topic} {noun} kept {adjective} and under {number} pages",
            "How long may the {it} be for {name}?",
        ),
    ],
    "decision": [
        ("We chose {product} for the {topic} {noun}", "What did we pick for the {it}?"),
        (
            "The {project} team decided to {verb} the {topic} {noun} in {month}",
            "What was decided about the {it}?",
        ),
        (
            "{name} agreed to move the {topic} {noun} from {product} to {product2}",
            "Where is the {it} moving to?",
        ),
        (
            "The budget for the {place} {topic} {noun} was set at {amount} euros",
            "What is the budget for the {it} in {place}?",
            ("{place} {it} budget", "{amount} euros"),
        ),
    ],
    "episode": [
        ("{name} {verbed} the {topic} {noun} on {date}", "When did {name} {verb} the {it}?"),
        (
            "{name} met {other} in {place} to {verb} the {topic} {noun}",
            "Whom did {name} meet about the {it}?",
        ),
        (
            "Last {month} the {topic} {noun} was {number} days late, and {name} then {verbed} "
            "the {adjective} {noun2} to make up for it",
            "How late was the {it}?",
        ),
    ],
    "constraint": [
        (
            "The {topic} {noun} must be approved by {name} before it goes to {place}",
            "Who has to approve the {it}?",
        ),
        (
            "Spending on the {adjective} {topic} {noun} may not exceed {amount} euros",
            "How much may we spend on the {it}?",
        ),
        (
            "Nobody may {verb} the {product} {topic} {noun} on a {day}",
            "When is it forbidden to {verb} the {it}?",
        ),
    ],
    "open_loop": [
        (
            "{name} still needs to {verb} the {topic} {noun} by {date}",
            "What does {name} still have to do for the {it}?",
        ),
        (
            "{name} is waiting for {other} to {verb} the {adjective} {topic} {noun}",
            "Who is {name} waiting for?",
        ),
    ],
}
