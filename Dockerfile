# Grading for a Mac or Windows. See docs/container.md.
FROM python:3.12-slim-bookworm

COPY . /opt/course
# One layer, because the jail is made of hard links to what is installed.
RUN bash /opt/course/container/install.sh

WORKDIR /work
ENTRYPOINT ["bash", "/opt/course/container/entry.sh"]
