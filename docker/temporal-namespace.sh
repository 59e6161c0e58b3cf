#!/bin/sh
# Creates the namespace that TEMPORAL_NAMESPACE names, and ends once it can be used.
set -eu

for _ in $(seq 60); do
    temporal workflow count --namespace "$TEMPORAL_NAMESPACE" >/dev/null 2>&1 && exit 0
    temporal operator namespace create --namespace "$TEMPORAL_NAMESPACE" --retention 720h || true
    sleep 2
done
echo "The namespace $TEMPORAL_NAMESPACE is not ready at $TEMPORAL_ADDRESS." >&2
exit 1
