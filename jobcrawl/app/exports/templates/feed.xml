<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ ids.feed(watch.id) }}</id>
  <title type="text">jobcrawl: {{ watch.name }}</title>
  <updated>{{ updated.isoformat() }}</updated>
  <author><name>jobcrawl</name></author>
  <link rel="self" href="{{ request.url }}"/>
  <link href="{{ pages }}postings?watch_id={{ watch.id }}"/>
  {% for job in jobs %}
  <entry>
    <id>{{ ids.entry(job.job_id) }}</id>
    <title type="text">{{ [job.company, job.title] | select | join(": ") }}</title>
    <updated>{{ job.first_seen_at.isoformat() }}</updated>
    <link href="{{ job.url | link or pages ~ 'postings/' ~ job.id }}"/>
    <summary type="text">{{ [job.matched, job.location, job.career, job.employment_type, job | exact_deadline, job | origin] | select | join(" · ") }}</summary>
  </entry>
  {% endfor %}
</feed>
