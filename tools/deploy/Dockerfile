# From the project's root: docker build -f tools/deploy/Dockerfile -t blackjack .
FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY rules /src/rules
COPY tools/deploy/start.py /start.py
RUN pip install --no-cache-dir "/src[postgres]" && rm -r /src \
    && useradd --system blackjack && install -d -o blackjack -m 700 /data

USER blackjack
# Mount a volume here for SQLite and its backups. Railway refuses an image that declares one itself.
WORKDIR /data
CMD ["python", "/start.py"]
