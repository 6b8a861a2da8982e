cases:
  starts a run with the row's values:
    send:
      New requests: {records: {id: 3, report: weekly stock}}
    expect:
      Note the run: {attributes: {request: "3", report: weekly stock}}
