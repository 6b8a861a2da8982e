real: [Cache, Wait for all]

cases:
  goes on when every line is done:
    real: [Line is done]
    send:
      Split: {file: in/jobs.txt}
    advance: 5 sec
    expect:
      File is done/success: {attributes: {filename: jobs.txt, wait.counter.total: "3"}}

  gives up after ten minutes with no signal:
    send:
      Split: {text: one line}
    advance: 11 min
    expect: {Line is done: 1, Report/success: 1, File is done/success: 0}
