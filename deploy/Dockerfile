# One image for the head, the workers and the gateways: Ray needs the same versions on all.
FROM python:3.11.13-slim-bookworm AS build
WORKDIR /source
COPY . .
# This fetches Node.js to build the web page. The final image has only the result.
RUN CLUELESS_BUNDLE=require pip wheel --no-cache-dir --no-deps --wheel-dir /wheels .

FROM python:3.11.13-slim-bookworm
# Not into a virtual environment: KubeRay starts Ray from a login shell, which resets PATH.
COPY deploy/requirements.txt /opt/requirements.txt
RUN pip install --no-cache-dir --requirement /opt/requirements.txt
# Copied, not mounted: Podman's cache misses a change in a mounted stage, and would keep the old code.
COPY --from=build /wheels /wheels
RUN pip install --no-cache-dir --no-deps /wheels/*.whl \
    && useradd --create-home --uid 10001 clueless \
    # A new volume that Docker mounts here takes this owner.
    && install -d -o clueless -m 700 /backups \
    # Without this file, the head that KubeRay starts asks cloud metadata addresses where it is.
    && echo '{}' > /home/clueless/ray_bootstrap_config.yaml
COPY deploy/backup.sh /usr/local/bin/clueless-backup

USER 10001:10001
WORKDIR /home/clueless
# For the nodes that KubeRay starts. Ours set these themselves.
ENV RAY_USAGE_STATS_ENABLED=0 \
    RAY_worker_niceness=0 \
    OMP_NUM_THREADS=1 \
    OPENBLAS_NUM_THREADS=1
EXPOSE 7350 7351
ENTRYPOINT ["clueless-server"]
CMD ["--help"]
