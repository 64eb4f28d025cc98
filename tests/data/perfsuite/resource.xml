<?xml version="1.0" encoding="UTF-8"?>
<!-- Made up from the format description; not PerfSuite output. -->
<resourcereport version="0.1" generator="reconstructed">
  <pid>1000</pid>
  <starttime>Tue Mar  5 09:07:01 2013</starttime>
  <exitcode type="exit">0</exitcode>
  <samples frequency="1">3</samples>
  <loadavgs min="0.5" max="1.0" resolution="0.1" outofrange="0">
    <loadavg load="0.5">2</loadavg>
    <loadavg load="1.0">1</loadavg>
  </loadavgs>
  <maxloads><maxload interval="1" unit="minutes">1.0</maxload></maxloads>
  <memoryuse><maxrss>12.5</maxrss><maxvm>48.0</maxvm></memoryuse>
  <cputime><usertime>2.5</usertime><systemtime>0.25</systemtime></cputime>
  <faults><major>1</major><minor>3200</minor></faults>
  <swaps>0</swaps>
</resourcereport>
