/*
 * Meter readings: sorted by their own time, joined to tariffs, and averaged over an hour.
 */
create or replace schema grid;
drop schema grid cascade;
create or replace schema grid;
set schema 'grid';

create or replace server meter_files type 'FILE'
foreign data wrapper ECDA
options
(directory 'readings',
//one file a day
character_encoding 'UTF-8');

create or replace foreign stream readings_fs (
taken varchar(19),
meter varchar(12),
zone char(2),
watts int,
)
server meter_files
options (
parser 'CSV'
filename_pattern 'day-.*\.csv'
static_files 'true');
);

create table zones (zone char(2), tariff decimal(5,3));
insert into zones values ('N1', 0.215), ('S1', 0.198);

create or replace view sorted as
select stream char_to_timestamp('yyyy-MM-dd HH:mm:ss', taken) as rowtime, meter, zone, watts
from readings_fs r
order by char_to_timestamp('yyyy-MM-dd HH:mm:ss', taken) within interval '2' minute;

create or replace view smoothed as
select stream meter, zone, watts
, avg(watts) over last_hour as usual
, nth_value(watts, 2) from last over last_hour as previous
from sorted s
window last_hour as (partition by meter range interval '1' hour preceding);

create or replace foreign stream costs (meter varchar(12), watts int, usual int, cost double)
server file_server
options (formatter 'JSON', directory 'costs', file_rotation_time '1h', formatter_include_rowtime 'false');

create or replace pump cost_pump started as
insert into costs (meter, watts, usual, cost)
select stream s.meter, s.watts, s.usual, s.watts * z.tariff
from smoothed as s left join zones as z on s.zone = z.zone;
