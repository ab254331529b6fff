"""Says place, career, employment and work arrangement in one vocabulary. The raw text stays."""

from typing import Any

from itemadapter import ItemAdapter

from jobcrawl.domain.fields.arrangement import judge_arrangement
from jobcrawl.domain.fields.career import parse_career
from jobcrawl.domain.fields.employment import parse_employment
from jobcrawl.domain.fields.places import parse_places
from jobcrawl.domain.text import clean_line


class VocabularyPipeline:
    def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        if location := adapter["location"]:
            adapter["places"] = list(parse_places(location))
        if employment := adapter["employment_type"]:
            adapter["employment_types"] = list(map(str, parse_employment(employment)))
        career = parse_career(adapter["career"])
        adapter["career_min"], adapter["career_max"] = career.minimum, career.maximum
        labels = filter(None, (adapter["workplace"], location, *(adapter["tags"] or ())))
        adapter["arrangement"], evidence = judge_arrangement(labels, adapter["body_text"])
        adapter["arrangement_evidence"] = evidence and clean_line(evidence)
        return item
