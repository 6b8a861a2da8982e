# "Find jobs" is replaced, and passes on what it is sent: here, the rows that it would find.
cases:
  starts each job with its settings:
    send:
      Find jobs: {text: '[{"name":"orders","source_table":"orders","batch_size":5000},{"name":"refunds","source_table":"refunds","batch_size":500}]'}
    expect:
      Find jobs: 1
      Start job/success:
        - attributes: {job: orders, source.table: orders, batch.size: "5000"}
        - attributes: {job: refunds, source.table: refunds, batch.size: "500"}

  starts nothing when no job is due:
    send:
      Find jobs: {text: "[]"}
    expect: {Find jobs: 1, Start job/success: 0, Report/success: 0}
