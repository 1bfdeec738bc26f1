<?xml version="1.0" encoding="utf-8"?>
{% set whole, part = ("sitemapindex", "sitemap") if is_index else ("urlset", "url") %}
{% if sample %}
<!-- {{ words.SAMPLE_IN_BRIEF }} -->
{% endif %}
<{{ whole }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for name in names %}
<{{ part }}><loc>{{ site_url }}{{ name }}</loc></{{ part }}>
{% endfor %}
</{{ whole }}>
