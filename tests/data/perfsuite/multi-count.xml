<?xml version="1.0" encoding="UTF-8"?>
<!-- Made up from the format description; not PerfSuite output. -->
<multihwpcreport version="0.2" generator="reconstructed">
<hwpcreport version="0.2" mode="count">
  <date>Tue Mar  5 09:07:01 2013</date>
  <hostname>example-host</hostname>
  <domainname>(none)</domainname>
  <pid>1000</pid>
  <thread>0</thread>
  <username>example</username>
  <command md5sum="0123456789abcdef0123456789abcdef">demo</command>
  <annotation>invented data</annotation>
  <wallclock units="ticks">6000000000</wallclock>
  <cputime units="seconds"><usertime>2.500000</usertime><systemtime>0.250000</systemtime></cputime>
  <machineinfo>
    <cpucount>2</cpucount>
    <cpuinfo>
      <vendor>Intel</vendor>
      <brand>Example CPU</brand>
      <cpuidinfo>family: 6, model: 1, stepping: 3</cpuidinfo>
      <revision>3</revision>
      <clockspeed units="MHz">2000.000</clockspeed>
      <cacheinfo>
        <levels>1</levels>
        <cache type="data" level="1"><size units="KB">32</size><linesize units="B">64</linesize><associativity type="set">8</associativity></cache>
      </cacheinfo>
      <tlbinfo>
        <tlb type="data" level="1"><entries>64</entries><associativity type="full">0</associativity></tlb>
      </tlbinfo>
    </cpuinfo>
    <memoryinfo units="MB">4096.00</memoryinfo>
    <syspagesize units="KB">4</syspagesize>
  </machineinfo>
  <hwpceventdata class="PAPI" domain="user" multiplexed="no">
    <hwpcevent type="preset" name="PAPI_TOT_CYC" derived="no">5000000000</hwpcevent>
    <hwpcevent type="preset" name="PAPI_TOT_INS" derived="no">7500000000</hwpcevent>
  </hwpceventdata>
</hwpcreport>
<hwpcreport version="0.2">
  <date>Tue Mar  5 09:07:01 2013</date>
  <hostname>example-host</hostname>
  <domainname>(none)</domainname>
  <pid>1000</pid>
  <thread>1</thread>
  <username>example</username>
  <command md5sum="0123456789abcdef0123456789abcdef">demo</command>
  <annotation>invented data</annotation>
  <wallclock units="seconds">3.000</wallclock>
  <cputime units="seconds"><usertime>2.500000</usertime><systemtime>0.250000</systemtime></cputime>
  <hwpceventdata class="PAPI" domain="user" multiplexed="no">
    <hwpcevent type="preset" name="PAPI_TOT_CYC" derived="no">4000000000</hwpcevent>
    <hwpcevent type="preset" name="PAPI_TOT_INS" derived="no">2000000000</hwpcevent>
  </hwpceventdata>
</hwpcreport>
</multihwpcreport>
