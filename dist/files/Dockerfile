# Build it in the unpacked release, with the connectors that you need unpacked there too. This image is untested.
FROM eclipse-temurin:25-jre

COPY . /opt/millrace
RUN ln -s /opt/millrace/bin/millrace /usr/local/bin/millrace \
    && millrace prepare \
    && useradd --system --uid 10001 --create-home --home-dir /var/lib/millrace millrace

USER 10001
WORKDIR /var/lib/millrace
VOLUME /var/lib/millrace
ENV JAVA_OPTS=-XX:MaxRAMPercentage=55
EXPOSE 8443
ENTRYPOINT ["millrace"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8443", "--tls"]
