<?php
// Answers every request with Adminer, which calls adminer_object() for its settings.

function adminer_object()
{
    return new class extends Adminer {
        // SQLite has no accounts, and Adminer refuses to go without a password. So the password is checked here.
        public function login($login, $password)
        {
            return hash_equals(getenv('ADMINER_PASSWORD'), (string) $password);
        }

        public function credentials()
        {
            return ['', '', ''];
        }
    };
}

// Adminer asks its home page for the latest version unless this cookie is set.
$_COOKIE['adminer_version'] = '0';

// Adminer also opens a database beside its script, which would leave an empty file next to this one.
$_SERVER['SCRIPT_FILENAME'] = getcwd() . '/index.php';

require getenv('ADMINER_MAIN');
