-- A big tournament's attempts as it finished, in one value. See storage/tournaments/tournament_rows.py.
ALTER TABLE final_results ADD COLUMN seats BLOB;
