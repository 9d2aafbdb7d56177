{% extends "gradebook_base.tpl" %}
{% block body %}
<p>This page could not be read from the course folder. Delete the student's folder in <code>autograded/</code> and run <code>pcalab export</code>, which writes
it again or says what is wrong.</p>
{% endblock %}
