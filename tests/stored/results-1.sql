BEGIN TRANSACTION;
CREATE TABLE experiment (description TEXT);
INSERT INTO "experiment" VALUES('{"name": "row", "question": "", "task": "check", "files": ["row.txt"], "generate": [], "backends": ["propagation", "sat"], "repetitions": 1, "timeout": 10.0, "memory": 4096, "threads": 1, "limit": null, "jobs": 1}');
CREATE TABLE instances (
    key TEXT PRIMARY KEY, name TEXT, kind TEXT, family TEXT, text TEXT, parameters TEXT,
    position INTEGER);
INSERT INTO "instances" VALUES('698fc533128c960b1e8bbfbb','row.txt','mosaic','mosaic','mosaic
01221','{}',0);
CREATE TABLE runs (
    instance TEXT REFERENCES instances, setup TEXT REFERENCES setups, repetition INTEGER,
    status TEXT, answer TEXT, solution TEXT, at_least TEXT, detail TEXT,
    wall_seconds REAL, cpu_seconds REAL, build_seconds REAL, solve_seconds REAL, peak_mb REAL,
    counters TEXT, machine TEXT, finished TEXT DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (instance, setup, repetition));
INSERT INTO "runs" VALUES('698fc533128c960b1e8bbfbb','30ff1edec83eca5938dc37eb',0,'ok','unique','3d7fd43987b6599e',NULL,NULL,9.68244000432605389505e-04,1.04719100000000286954e-03,2.48403000114194583147e-04,7.19841000318410806357e-04,31.23828125,'{"restarts": 1, "conflicts": 0, "decisions": 2, "propagations": 6}','{"processor": "AMD EPYC", "cores": 2, "memory_gb": 24, "system": "Linux x86_64"}','2026-12-25 04:20:37');
INSERT INTO "runs" VALUES('698fc533128c960b1e8bbfbb','fb4756ca645a0c58a51faaee',0,'ok','unique','3d7fd43987b6599e',NULL,NULL,1.46420000419311691075e-04,1.55473000000017069766e-04,4.43670005552121438086e-05,1.02052999864099547266e-04,25.0078125,'{"decisions": 0, "conflicts": 0}','{"processor": "AMD EPYC", "cores": 2, "memory_gb": 24, "system": "Linux x86_64"}','2026-12-25 04:20:37');
CREATE TABLE setups (
    key TEXT PRIMARY KEY, backend TEXT, families TEXT, settings TEXT, software TEXT, machine TEXT,
    position INTEGER);
INSERT INTO "setups" VALUES('fb4756ca645a0c58a51faaee','propagation','["mosaic", "path"]','{"task": "check", "memory": 4096, "threads": 1, "limit": null, "timeout": 10.0}','{"python": "3.11.7", "gridwright": "0.1.0", "python-sat": "1.9.dev27", "ortools": "9.15.6755", "networkx": "3.6.1", "source": "c9553a7d3cb113ae", "form": "compiled"}','{"processor": "AMD EPYC", "cores": 2, "memory_gb": 24, "system": "Linux x86_64"}',0);
INSERT INTO "setups" VALUES('30ff1edec83eca5938dc37eb','sat','["mosaic", "path"]','{"task": "check", "memory": 4096, "threads": 1, "limit": null, "timeout": 10.0}','{"python": "3.11.7", "gridwright": "0.1.0", "python-sat": "1.9.dev27", "ortools": "9.15.6755", "networkx": "3.6.1", "source": "c9553a7d3cb113ae", "form": "python-sat 1.9.dev27"}','{"processor": "AMD EPYC", "cores": 2, "memory_gb": 24, "system": "Linux x86_64"}',1);
COMMIT;
PRAGMA application_id = 1198680420;
PRAGMA user_version = 1;
