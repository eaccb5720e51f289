# Writes the input of pipeline.yaml: enough rows for the JVM to learn which code is hot.
BEGIN {
  split("Oslo Lyon Porto Graz Malmö Utrecht", cities)
  for (i = 0; i < 120000; i++) {
    ts = sprintf("2026-03-01T08:%02d:%02d.%03dZ", i / 12000, i / 200 % 60, i % 200 * 5)
    rider = "rider-" (i * 7919 % 3001)
    city = cities[1 + i * 31 % 6]
    fare = sprintf("%d.%02d", i * 13 % 140, i % 100)
    printf "{\"id\":%d,\"ts\":\"%s\",\"rider\":\"%s\",\"route\":\"from the old town to the harbour\",\"city\":\"%s\",\"seats\":%s,\"fare\":%s}\n",
      i, ts, rider, city, i % 50 ? 1 + i % 4 : "null", fare > "json/rides.json"
    printf "%d,%s,%s,\"old town, harbour\",%s,%s,%s\n", i, ts, rider, city, i % 50 ? 1 + i % 4 : "", fare > "csv/rides.csv"
  }
}
