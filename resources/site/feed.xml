<?xml version="1.0" encoding="utf-8"?>
{% set home = site_url ~ here.removesuffix("feed.xml") if site_url else "" %}
{% set mark = "SAMPLE: " if sample else "" %}
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ feed_id }}</id>
<title type="text">{{ mark }}{{ board.title }}</title>
<updated>{{ result.as_of }}</updated>
<author><name>{{ site_name }}</name></author>
<link rel="self" href="{{ home }}feed.xml"/>
<link rel="alternate" type="text/html" href="{{ home }}index.html"/>
{% for each, story, is_open in entries %}
<entry>
<id>urn:sha256:{{ each.seal }}</id>
<title type="text">{{ mark }}{{ each.result.sentence }}</title>
<updated>{{ each.as_of.strftime("%Y-%m-%dT%H:%M:%SZ") }}</updated>
<link rel="alternate" type="text/html" href="{{ home }}changelog.html#on-{{ each.folder }}"/>
<content type="text">
{% for change, why in story.lines %}
{{ names.within(change) }} {{ names.within(why) }}
{% endfor %}
</content>
</entry>
{% endfor %}
</feed>
