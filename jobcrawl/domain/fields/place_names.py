"""The names that `places` knows. In each table `=` joins the spellings of one place."""

KOREA = "대한민국"

# A province's spellings, then its districts and towns. Names that several provinces share
# (중구, 강서, 고성) are left out.
_PROVINCES = {
    "서울=seoul": """강남=gangnam 강동=gangdong 강북=gangbuk 관악=gwanak 광진=gwangjin 구로=guro
        금천=geumcheon 노원=nowon 도봉=dobong 동대문=dongdaemun 동작=dongjak 마포=mapo
        서대문=seodaemun 서초=seocho 성동=seongdong 성북=seongbuk 송파=songpa 양천=yangcheon
        영등포=yeongdeungpo 용산=yongsan 은평=eunpyeong 종로=jongno 중랑=jungnang 역삼=yeoksam
        선릉=seolleung 양재=yangjae 잠실=jamsil 문정=munjeong 성수=seongsu 여의도=yeouido
        가산=gasan 상암=sangam 홍대=hongdae 합정=hapjeong 마곡=magok 을지로=euljiro
        광화문=gwanghwamun""",
    "경기=gyeonggi=kyunggi": """성남=seongnam 분당=bundang 판교=pangyo 수원=suwon 광교=gwanggyo
        용인=yongin 기흥=giheung 고양=goyang 일산=ilsan 화성=hwaseong 동탄=dongtan 부천=bucheon
        안산=ansan 안양=anyang 평촌=pyeongchon 평택=pyeongtaek 시흥=siheung 파주=paju 김포=gimpo
        의정부=uijeongbu 남양주=namyangju 하남=hanam 광명=gwangmyeong 군포=gunpo 오산=osan
        이천=icheon 안성=anseong 구리=guri 의왕=uiwang 과천=gwacheon 양주 포천 여주 동두천 양평
        가평 연천 중원=jungwon 수정=sujeong""",
    "인천=incheon": "송도=songdo 연수=yeonsu 부평=bupyeong 청라=cheongna 남동 계양 미추홀 강화",
    "부산=busan=pusan": "해운대=haeundae 센텀=centum 부산진 동래 사하 금정 연제 수영 사상 기장",
    "대구=daegu": "수성=suseong 달서=dalseo 달성 군위",
    "대전=daejeon": "유성=yuseong 대덕=daedeok",
    "광주=gwangju": "광산=gwangsan",
    "울산=ulsan": "울주=ulju",
    "세종=sejong": "조치원",
    "강원=gangwon": "춘천=chuncheon 원주=wonju 강릉=gangneung 속초 동해 삼척 태백 홍천 횡성 평창",
    "충북=충청북=chungbuk=chungcheongbuk": """청주=cheongju 충주=chungju 오송=osong 오창=ochang
        제천 진천 음성""",
    "충남=충청남=chungnam=chungcheongnam": """천안=cheonan 아산=asan 서산=seosan 당진=dangjin 공주
        논산 보령 계룡 홍성""",
    "전북=전라북=jeonbuk=jeollabuk": "전주=jeonju 군산=gunsan 익산=iksan 정읍 남원 김제 완주",
    "전남=전라남=jeonnam=jeollanam": "여수=yeosu 순천=suncheon 목포=mokpo 나주=naju 광양=gwangyang",
    "경북=경상북=gyeongbuk=gyeongsangbuk": """포항=pohang 구미=gumi 경주=gyeongju 경산=gyeongsan
        안동 김천 영주 영천 문경 칠곡""",
    "경남=경상남=gyeongnam=gyeongsangnam": """창원=changwon 김해=gimhae 진주=jinju 양산=yangsan
        거제=geoje 사천=sacheon 통영 밀양 마산""",
    "제주=jeju": "서귀포=seogwipo",
}

_COUNTRIES = {
    f"{KOREA}=한국=전국=국내=korea=south korea=republic of korea=kr=kor": "",
    "United States=미국=us=usa=united states of america": """
        New York=뉴욕=new york city=nyc, San Francisco=샌프란시스코=sf=san francisco bay area,
        Los Angeles=로스앤젤레스, Seattle=시애틀, San Jose=산호세, Boston=보스턴, Chicago=시카고,
        Washington DC=washington=dc=district of columbia, Mountain View, Palo Alto, Menlo Park,
        San Mateo, Santa Clara, Sunnyvale, San Diego, Irvine, Bellevue, Austin, Dallas, Houston,
        Atlanta, Denver, Miami""",
    "Canada=캐나다": "Toronto=토론토, Vancouver=밴쿠버, Montreal",
    "Japan=일본=jp": "Tokyo=도쿄=동경=東京, Osaka=오사카=大阪, Fukuoka=후쿠오카, Kyoto=교토, Chiba",
    "China=중국=cn": "Beijing=베이징=북경, Shanghai=상하이=상해, Shenzhen=심천, Guangzhou=광저우",
    "Taiwan=대만=tw": "Taipei=타이베이=taipei city, Taoyuan, Kaohsiung, Hsinchu",
    "Hong Kong=홍콩=hk": "",
    "Singapore=싱가포르=sg": "",
    "Vietnam=베트남=viet nam=vn": "Hanoi=하노이=ha noi, Ho Chi Minh City=호치민=ho chi minh",
    "Thailand=태국": "Bangkok=방콕",
    "Indonesia=인도네시아": "Jakarta=자카르타",
    "Malaysia=말레이시아": "Kuala Lumpur, Penang",
    "Philippines=필리핀": "Manila=마닐라",
    "India=인도": "Bengaluru=bangalore, Mumbai=bombay, Delhi=new delhi, Hyderabad, Pune, Chennai",
    "Australia=호주=au": "Sydney=시드니, Melbourne",
    "United Kingdom=영국=uk=gb=england=scotland": "London=런던, Manchester, Edinburgh",
    "Ireland=아일랜드": "Dublin",
    "Germany=독일=deutschland": "Berlin=베를린, Munich=뮌헨=munchen, Frankfurt=프랑크푸르트",
    "France=프랑스=fr": "Paris=파리",
    "Netherlands=네덜란드=the netherlands": "Amsterdam=암스테르담",
    "Spain=스페인": "Madrid, Barcelona",
    "Portugal": "Lisbon",
    "Italy=이탈리아": "Milan, Rome",
    "Switzerland=스위스": "Zurich, Geneva",
    "Sweden=스웨덴": "Stockholm",
    "Poland=폴란드": "Warsaw, Krakow",
    "Hungary=헝가리": "Budapest",
    "Greece=gr": "Athens",
    "Israel=이스라엘": "Tel Aviv",
    "United Arab Emirates=아랍에미리트=uae": "Dubai=두바이, Abu Dhabi",
    "Saudi Arabia=사우디아라비아": "Riyadh",
    "Brazil=브라질=brasil=br": "Sao Paulo",
    "Mexico=멕시코=mx": "Mexico City",
}

_STATES = {
    "United States": """alabama, alaska, arizona, arkansas, california, 캘리포니아, colorado,
        connecticut, delaware, florida, georgia, hawaii, idaho, illinois, indiana, iowa, kansas,
        kentucky, louisiana, maine, maryland, massachusetts, michigan, minnesota, mississippi,
        missouri, montana, nebraska, nevada, new hampshire, new jersey, new mexico,
        north carolina, north dakota, ohio, oklahoma, oregon, pennsylvania, rhode island,
        south carolina, south dakota, tennessee, texas, 텍사스, utah, vermont, virginia,
        west virginia, wisconsin, wyoming""",
    "Canada": "alberta, british columbia, ontario, quebec",
}


def _spellings(entry: str) -> dict[str, str]:
    names = entry.strip().split("=")
    return dict.fromkeys(map(str.lower, names), names[0])


PROVINCES_NAMED: dict[str, tuple[str, ...]] = {
    "수도권": ("서울", "경기", "인천"),
    "충청": ("충북", "충남"),
    "전라": ("전북", "전남"),
    "경상": ("경북", "경남"),
    "전남광주": ("전남", "광주"),
}
DISTRICT_NAMED: dict[str, str] = {}
COUNTRY_NAMED: dict[str, str] = {}
CITY_NAMED: dict[str, str] = {}
PROVINCE_OF: dict[str, str] = {}
COUNTRY_OF: dict[str, str] = {}

for _entry, _districts in _PROVINCES.items():
    _province = _entry.partition("=")[0]
    PROVINCES_NAMED |= dict.fromkeys(_spellings(_entry), (_province,))
    COUNTRY_OF[_province] = KOREA
    for _district in _districts.split():
        DISTRICT_NAMED |= _spellings(_district)
        PROVINCE_OF[_district.partition("=")[0]] = _province

for _entry, _cities in _COUNTRIES.items():
    COUNTRY_NAMED |= _spellings(_entry)
    for _city in filter(None, _cities.split(",")):
        CITY_NAMED |= _spellings(_city)
        COUNTRY_OF[_city.strip().partition("=")[0]] = _entry.partition("=")[0]

COUNTRIES = frozenset(COUNTRY_NAMED.values())
# A state tells only the country: its cities are what postings are compared by.
COUNTRY_OF_STATE = {
    state.strip(): country for country, states in _STATES.items() for state in states.split(",")
}

# Business quarters, which people search for and addresses seldom name.
DISTRICT_AROUND = {
    **{"판교": "분당", "분당": "성남", "광교": "수원", "기흥": "용인", "일산": "고양"},
    **{"동탄": "화성", "평촌": "안양", "송도": "연수", "센텀": "해운대", "오송": "청주"},
    **{"역삼": "강남", "선릉": "강남", "양재": "서초", "잠실": "송파", "문정": "송파"},
    **{"성수": "성동", "여의도": "영등포", "가산": "금천", "상암": "마포", "홍대": "마포"},
    **{"합정": "마포", "광화문": "종로", "오창": "청주", "중원": "성남", "수정": "성남"},
}
