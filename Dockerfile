FROM python:3.11.17-slim-bookworm AS build

WORKDIR /src
COPY . .
RUN python -m venv /opt/deskhand \
    && /opt/deskhand/bin/pip install --no-cache-dir --constraint constraints.txt '.[traces]'
# For `backup` and `restore`. Debian's own pg_dump is too old for the server.
RUN DESKHAND_CACHE=/opt /opt/deskhand/bin/python -c "from deskhand.settings import Settings; \
from deskhand.ops.embedded.programs import find_postgres; find_postgres(Settings(), 18)"


FROM python:3.11.17-slim-bookworm

RUN useradd --uid 10001 --user-group --create-home deskhand
COPY --from=build /opt/deskhand /opt/deskhand
COPY --from=build /opt/postgresql-18 /opt/postgresql-18
ENV PATH=/opt/deskhand/bin:$PATH:/opt/postgresql-18/bin PYTHONUNBUFFERED=1

USER 10001
RUN pg_dump --version && pg_restore --version
WORKDIR /home/deskhand
CMD ["deskhand", "worker"]
