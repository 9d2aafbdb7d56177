{% macro sidebar(base_url, here) %}
{% for page, title in (("gradebook", "Manual Grading"), ("manage_students", "Students")) %}
<li role="presentation" class="{{ 'active' if page == here }}"><a href="{{ base_url }}/formgrader/{{ page }}">{{ title }}</a></li>
{% endfor %}
{% endmacro %}
