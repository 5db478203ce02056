#!/bin/sh
# Docker's own back-off stops at a minute, and Discord resets a token that connects every 86 s for a day.
trap 'kill $! 2>/dev/null; exit 0' TERM INT
if [ -n "$(find .started -newermt '-90 seconds' 2>/dev/null)" ]; then
    echo "The last start was under 90 s ago. Waiting before the next."
    sleep 90 &
    wait
fi
touch .started
exec blackjack run
