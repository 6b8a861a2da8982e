replace: {Accept: success, Refuse: success}

cases:
  starts a schedule by its name:
    send:
      Listen: {text: '{"schedule":"nightly"}'}
    expect:
      Accept: 1
      Run schedule/success: {attributes: {schedule: nightly}}
      Run job/success: 0

  starts a job with the configuration that came:
    send:
      Listen: {text: '{"job":"orders","source":{"table":"orders","since":"2026-03-01"}}'}
    expect:
      Accept: 1
      Run job/success: {attributes: {job: orders, source.table: orders, source.since: "2026-03-01"}}

  tells a caller what to send:
    send:
      Listen: {text: '{"shedule":"nightly"}'}
    expect:
      Accept: 0
      Refuse: {text: 'Send JSON with "schedule" or "job".'}
