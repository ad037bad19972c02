"""Class lists as Canvas and Moodle export them."""

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),HW (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,6.00,(read only)
"One, S",101,0071,s01,A,4.00,,80
=2+2,102,0072,s02,A,EX,,
"Three, S",103,0073,s03,A,,,
"Student, Test",199,,0a1b2c,A,,,
"""
MOODLE = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet
Teilnehmer/in901,学生 一,s01@example.org,Abgegeben,,"100,00",Ja,"Montag, 4. Januar",-
Teilnehmer/in902,S_Two,s02@example.org,Abgegeben,,"100,00",Ja,"Montag, 4. Januar",-
Teilnehmer/in903,S Three,s03@example.org,Keine Abgabe,,"100,00",Ja,-,-
"""
TEAMS = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Can change,Submitted,Graded
Participant 11,S One,s01@example.org,Submitted,Team A,,6.00,Yes,-,-
Participant 12,S Two,s02@example.org,Submitted,Team A,,6.00,Yes,-,-
Participant 13,S Three,s03@example.org,Submitted,Team B,,6.00,Yes,-,-
"""
LISTS = {"canvas": CANVAS, "moodle": MOODLE, "teams": TEAMS, "ids": "s01\ns02\ns03\n", "none": ""}
