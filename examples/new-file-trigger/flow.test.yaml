parameters: {input.dir: {path: in}}

cases:
  starts once for a file, however often it looks:
    real: [List]
    advance: 1 min
    expect:
      Start job/success: {file: in/orders.csv, attributes: {filename: orders.csv}}

  gives up on a file that has gone:
    send:
      List: {attributes: {absolute.path: "nowhere", filename: gone.csv}}
    advance: 1 min
    expect: {Give up/success: 1}
