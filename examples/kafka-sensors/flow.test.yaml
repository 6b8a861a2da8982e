cases:
  hands the readings to the publisher:
    send:
      Read: {file: in/readings.csv}
    expect:
      Publish: {attributes: {filename: readings.csv}}
